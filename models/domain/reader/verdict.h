#pragma once

#include "models/core/tone.h"
#include "models/domain/reader/diagnosis.h"
#include "models/domain/reader/flags.h"
#include "models/domain/reader/money_notes.h"
#include "models/domain/reader/past_lockout.h"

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
    MaybeInstant runsUntil; ///< The end of its period, if it is active and gives access at Stripe
    MaybeInstant paidUntil; ///< Only when an invoice for that time is paid
    MaybeInstant endedAt;   ///< Of that subscription, where it has ended
    MaybeInstant lockoutAt; ///< When the site will lock them out, although their subscription runs longer

    std::optional<Payment> payment; ///< For the leading subscription's present period. It never changes the cause
    QList<MoneyNote> moneyNotes;
    std::optional<PastLockout> pastLockout;
    std::optional<TimelineEntry> endedByUs;
    std::optional<TimelineEntry> restored; ///< See undatedRestoring()

    Comparison comparison;               ///< As the policy decides it for an engineer
    QString explainedId;                 ///< The subscription whose difference gives the cause
    QHash<QString, Diagnosis> diagnoses; ///< Of each change, held or not, by subscription
    QStringList eventsToResend;
    QString customerToLink;
    bool writable = true; ///< Readerdesk has a statement for each change
    bool supportCanMend = false;
    bool byGift = false; ///< Their access did not come from Stripe, and nothing differs
    bool mayGetCourtesy = false;

    const Flag* flag(FlagKind kind) const;
    const MoneyNote* note(MoneyNote::Kind kind) const;
    /// The page on which the reader can pay, where that is the mend.
    QString paymentLink() const;
    bool isLockedOut() const { return !hasAccess && shouldHaveAccess == true; }
};

Verdict judge(const ReaderFacts& facts, const Timeline& timeline);

/// The subscription that a ticket is most likely about: one that gives access, else the latest to have run.
const StripeSubscription* leadingSubscription(const QList<StripeSubscription>& subscriptions, const Rules& rules);

} // namespace readerdesk
