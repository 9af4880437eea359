#pragma once

#include "models/domain/repair/sides.h"

namespace readerdesk {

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
    bool revokes() const { return kind == ChangeKind::Revoke; }
    bool revivesCanceledRow() const { return before && before->state.isCanceled(); }
    /// The same write on the same version of the row.
    bool sameAs(const Change& other) const;
};

/// Only a row that gives access now can have it revoked. The write function works this out again in SQL.
ChangeKind classifyChange(const std::optional<SubscriptionState>& before, const SubscriptionState& after,
                          const Rules& rules);

/// Whether the second plan lacks a feature of the first, or has a lower limit.
bool losesEntitlements(const QString& planId, const QString& newPlanId, const Catalogue& catalogue);

QList<SubscriptionRow> rowsAfter(QList<SubscriptionRow> rows, const QList<Change>& changes);

} // namespace readerdesk
