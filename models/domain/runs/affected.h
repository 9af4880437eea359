#pragma once

#include "models/core/names.h"
#include "models/core/text.h"
#include "models/core/tone.h"
#include "models/domain/runs/run_plan.h"

// What a difference between billing and Stripe means for the reader.
namespace readerdesk {

/// How far ahead Harm::AtRisk looks.
constexpr auto riskHorizon = std::chrono::days(7);

enum class Harm {
    LockedOut, ///< Has paid, and has no access
    AtRisk,    ///< Has paid for longer than billing will let them in
    Unpaid,    ///< Has access under subscriptions that Stripe says give none
};

constexpr Name nameOf(Harm value) {
    using enum Harm;
    switch (value) {
    case LockedOut: return {"locked_out", "Paid, locked out"};
    case AtRisk: return {"at_risk", "Will be locked out"};
    case Unpaid: return {"unpaid_access", "Access, not paying"};
    }
    return {};
}

Tone harmTone(Harm harm);

struct AffectedReader {
    Reader reader; ///< Only the Stripe customer, for someone whom billing does not know
    Harm harm = Harm::LockedOut;
    QString subscriptionId;
    QString plan;
    QString cause;      ///< A verdict's cause or a hold's reason. Empty where it was not worked out
    MaybeInstant since; ///< For AtRisk, when it will begin
};

/// Nothing if the reader's access is right for the coming week. Access under an exemption is right.
std::optional<AffectedReader> harmTo(const Difference& difference, const Rules& rules, const Exemptions& exemptions);

/// "3 readers have paid and are locked out. 1 has access without paying."
QString affectedText(const QList<AffectedReader>& readers);

} // namespace readerdesk
