#pragma once

#include "models/domain/reader_facts.h"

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
QString codeOf(Cause cause);
/// A few words for a cause's code: "Event never arrived".
QString causeText(const QString& code);

enum class NextStep { None, UpdatePayment, Resend, Reconcile, AddPlan, LinkCustomer, Escalate, Retry };
QString codeOf(NextStep step);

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
