#pragma once

#include "models/core/names.h"
#include "models/core/tone.h"
#include "models/domain/repair/comparison.h"

// What a difference between the site and Stripe means for the reader.
namespace readerdesk {

/// How far ahead Harm::AtRisk looks.
constexpr auto riskHorizon = std::chrono::days(7);

enum class Harm {
    LockedOut, ///< Has paid, and has no access
    AtRisk,    ///< Has paid for longer than the site will let them in
    Unpaid,    ///< Has access under subscriptions that Stripe says give none
    Unknown,   ///< A repair was sent, and whether it was written could not be seen
};

constexpr Name nameOf(Harm value) {
    using enum Harm;
    switch (value) {
    case LockedOut: return {"locked_out", "Paid, locked out"};
    case AtRisk: return {"at_risk", "Will be locked out"};
    case Unpaid: return {"unpaid_access", "Access, not paying"};
    case Unknown: return {"outcome_unknown", "Not known"};
    }
    return {};
}

struct AffectedReader {
    Reader reader; ///< Only the Stripe customer, for someone whom the site does not know
    Harm harm = Harm::LockedOut;
    QString subscriptionId;
    QString plan;
    QString cause;      ///< A verdict's cause or a hold's reason. Empty where it was not worked out
    MaybeInstant since; ///< For AtRisk, when it will begin
    bool mended = false;

    Tone tone() const;
};

/// Nothing if the reader's access is right for the coming week. Access under an exemption is right. Once `written`, the
/// comparison's changes have been made: whom they mended is still told.
std::optional<AffectedReader> harmTo(const Sides& sides, const Comparison& comparison, const Rules& rules,
                                     bool written);

} // namespace readerdesk
