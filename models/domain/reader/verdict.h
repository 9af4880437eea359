#pragma once

#include "models/core/tone.h"
#include "models/domain/reader/diagnosis.h"
#include "models/domain/reader/flags.h"

namespace readerdesk {

enum class NextStep { None, UpdatePayment, Resend, Reconcile, AddPlan, LinkCustomer, Escalate, Retry };

constexpr Name nameOf(NextStep value) {
    using enum NextStep;
    switch (value) {
    case None: return {"none"};
    case UpdatePayment: return {"update_payment"};
    case Resend: return {"resend"};
    case Reconcile: return {"reconcile"};
    case AddPlan: return {"add_plan"};
    case LinkCustomer: return {"link_customer"};
    case Escalate: return {"escalate"};
    case Retry: return {"retry"};
    }
    return {};
}

struct Verdict {
    bool hasAccess = false;
    std::optional<bool> shouldHaveAccess;
    Cause cause = Cause::Unverified;
    NextStep nextStep = NextStep::Retry;
    Tone tone = Tone::Neutral;
    QStringList evidence; ///< Ids, the most telling first; see TimelineEntry::isEvidenceFor
    QList<Flag> flags;

    QString leadingId; ///< The subscription that a ticket is most likely about
    QString planName;
    MaybeInstant paidUntil; ///< Only when Stripe confirmed it
    MaybeInstant endedAt;   ///< For SubscriptionEnded and PaymentFailed, where known
    MaybeInstant lockoutAt; ///< When the site will lock them out, although they have paid for longer

    Comparison comparison;               ///< As the policy decides it for an engineer
    QString explainedId;                 ///< The subscription whose difference gives the cause
    QHash<QString, Diagnosis> diagnoses; ///< Of each change, held or not, by subscription
    QStringList eventsToResend;
    QString customerToLink;
    bool supportCanMend = false;

    bool isLockedOut() const { return !hasAccess && shouldHaveAccess == true; }
};

Verdict judge(const ReaderFacts& facts);

} // namespace readerdesk
