#pragma once

#include "models/core/names.h"
#include "models/domain/reader/facts.h"

namespace readerdesk {

enum class Cause {
    Healthy,
    NeverSubscribed,
    SubscriptionEnded,
    PaymentFailed,
    EventMissing,
    EventUnprocessed,
    EventNotSent,
    EventFailed,
    EventIgnored,
    EventNoEffect,
    OutOfOrder,
    ChangedOutsideBilling,
    Drift,
    UnknownPlan,
    UnlinkedCustomer,
    NeedsDecision,
    Unverified,
};

constexpr Name nameOf(Cause value) {
    using enum Cause;
    switch (value) {
    case Healthy: return {"healthy", "Healthy"};
    case NeverSubscribed: return {"never_subscribed", "Never subscribed"};
    case SubscriptionEnded: return {"subscription_ended", "Subscription ended"};
    case PaymentFailed: return {"payment_failed", "Payment failed"};
    case EventMissing: return {"event_missing", "Event never arrived"};
    case EventUnprocessed: return {"event_unprocessed", "Event never finished"};
    case EventNotSent: return {"event_not_sent", "Event not sent"};
    case EventFailed: return {"event_failed", "Event failed"};
    case EventIgnored: return {"event_ignored", "Event ignored"};
    case EventNoEffect: return {"event_no_effect", "Event had no effect"};
    case OutOfOrder: return {"out_of_order", "Events out of order"};
    case ChangedOutsideBilling: return {"changed_outside_billing", "Changed outside billing"};
    case Drift: return {"drift", "No evidence left"};
    case UnknownPlan: return {"unknown_plan", "Price without a plan"};
    case UnlinkedCustomer: return {"unlinked_customer", "Paid under another customer"};
    case NeedsDecision: return {"needs_decision", "Needs a decision"};
    case Unverified: return {"unverified", "Not verified"};
    }
    return {};
}

/// A few words for a cause's code: "Event never arrived".
QString causeText(const QString& code);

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

struct Flag {
    QString code;  ///< double_billed, disputed, refunded, collection_paused, payment_retrying, ends_soon
    QString label; ///< "Billed twice"
    QString text;  ///< A sentence
    QStringList evidence;
};

struct Verdict {
    bool hasAccess = false;
    std::optional<bool> shouldHaveAccess;
    Cause cause = Cause::Unverified;
    NextStep nextStep = NextStep::Retry;
    Tone tone = Tone::Neutral;
    QString headline;     ///< "No access, but paid until 23 Jan 2027"
    QString explanation;  ///< Why, in plain sentences
    QString advice;       ///< What to do next
    QStringList caveats;  ///< What was not seen
    QStringList evidence; ///< Ids, the most telling first; see TimelineEntry::isEvidenceFor
    QList<Flag> flags;

    QString planName;
    MaybeInstant paidUntil; ///< Only when Stripe confirmed it
    MaybeInstant endedAt;   ///< For SubscriptionEnded and PaymentFailed, where known
    QStringList eventsToResend;
    QString customerToLink;
    bool supportCanMend = false; ///< A reconciliation without any revocation mends the reader
    Comparison comparison;

    QString summary() const; ///< Headline, explanation, advice and caveats
};

Verdict judge(const ReaderFacts& facts);

} // namespace readerdesk
