#pragma once

#include "models/core/names.h"
#include "models/domain/source/access.h"
#include "models/domain/source/vocabulary.h"

#include <functional>

// The one comparison of billing with Stripe. The verdict and every reconciliation go through it.
namespace readerdesk {

/// All that the rules need besides a reader's own facts.
struct Rules {
    AccessRule access;
    Catalogue catalogue;
    Vocabulary vocabulary;
    Instant now;
};

enum class HoldReason {
    UnknownPlan,
    UnknownCustomer,
    NotFoundAtStripe,
    NeedsDecision,
    NeedsEngineer,
    ChangedMeanwhile,
    TooManyRevocations,
    TooManyChanges,
    Exempt,
    WriteFailed,
    ReadFailed,
};

constexpr Name nameOf(HoldReason value) {
    using enum HoldReason;
    switch (value) {
    case UnknownPlan: return {"unknown_plan", "Price without a plan"};
    case UnknownCustomer: return {"unknown_customer", "Customer without a reader"};
    case NotFoundAtStripe: return {"not_found_at_stripe", "Not found at Stripe"};
    case NeedsDecision: return {"needs_decision", "Needs a decision"};
    case NeedsEngineer: return {"needs_engineer", "Needs an engineer"};
    case ChangedMeanwhile: return {"changed_meanwhile", "Changed meanwhile"};
    case TooManyRevocations: return {"too_many_revocations", "Too many revocations"};
    case TooManyChanges: return {"too_many_changes", "Too many changes"};
    case Exempt: return {"exempt", "Exemption"};
    case WriteFailed: return {"write_failed", "Could not be written"};
    case ReadFailed: return {"read_failed", "Could not be read"};
    }
    return {};
}

/// What would make one row agree with Stripe.
struct Change {
    QString subscriptionId; ///< Stripe's
    ChangeKind kind = ChangeKind::Correct;
    QString reasonCode;
    std::optional<SubscriptionRow> before;
    SubscriptionState after;
    MaybeInstant readAt; ///< Where the marker moves to
    QString cause;       ///< The verdict's cause, where it was worked out

    std::optional<SubscriptionState> stateBefore() const;
    bool revivesCanceledRow() const { return before && before->state.isCanceled(); }
    /// The same write on the same version of the row.
    bool sameAs(const Change& other) const;
};

/// A difference that is not written.
struct Hold {
    QString subscriptionId;
    HoldReason reason = HoldReason::NeedsDecision;
    QString message;
    std::optional<Change> change; ///< What was held back, where a write would be possible
};

struct Comparison {
    QList<Change> changes; ///< In the order of writing: revocations first
    QList<Hold> held;
    int checked = 0;

    bool differs() const { return !changes.isEmpty() || !held.isEmpty(); }
};

/// One reader on both sides.
struct Sides {
    Reader reader;
    QList<SubscriptionRow> rows;
    QList<StripeSubscription> subscriptions;
    QStringList vanished;  ///< Rows whose subscription Stripe says it does not have
    QStringList misplaced; ///< Subscriptions that Stripe gives this reader while the row is another's
};

/// Returns the hold for a change that may not be written, or nothing.
using Policy = std::function<std::optional<Hold>(const Change&)>;

/// A row that Stripe was not asked about is left alone. A change that depends on a held one is held with it.
Comparison compare(const Sides& sides, const Rules& rules, const Policy& policy = {});

/// The policy of a support login.
std::optional<Hold> holdRevocations(const Change& change);

/// With every change held, because billing or Stripe has moved since they were worked out.
Comparison heldAsMoved(Comparison comparison);

Hold holdBack(const Change& change, HoldReason reason, const QString& message);
/// The row that would mirror this subscription. Its plan is empty if no price has one.
SubscriptionState stateAtStripe(const StripeSubscription& subscription, const Catalogue& catalogue);
bool stripeGrants(const StripeSubscription& subscription, const Rules& rules);
bool stripeGrantsAny(const QList<StripeSubscription>& subscriptions, const Rules& rules);
QList<SubscriptionRow> rowsAfter(QList<SubscriptionRow> rows, const QList<Change>& changes);
QString changeText(const Change& change, const Catalogue& catalogue); ///< "Extend Digital until 23 Jan 2027"

} // namespace readerdesk
