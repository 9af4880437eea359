#pragma once

#include "models/domain/repair/sides.h"

namespace readerdesk {

/// What would make one row agree with Stripe.
struct Change {
    QString subscriptionId; ///< Stripe's
    ChangeKind kind = ChangeKind::Correct;
    QString reasonCode;
    std::optional<SubscriptionRow> before; ///< The row to write, which may bear no id of Stripe's, or another
    SubscriptionState after;               ///< It equals the row's state where only the site's answer is wrong
    MaybeInstant readAt;                   ///< Where the marker moves to
    QString cause;                         ///< The verdict's cause, where it was worked out
    QList<Field> unstored;                 ///< What the site does not keep, and a preview leaves out
    QJsonObject object;     ///< Stripe's subscription, for the statements that store more of it than we compare
    MaybeInstant openUntil; ///< Until when a delivery that Stripe still owes could undo it

    std::optional<SubscriptionState> stateBefore() const;
    bool revokes() const { return kind == ChangeKind::Revoke; }
    bool revivesCanceledRow() const { return before && before->state.isCanceled(); }
    bool closesCourtesy() const;
    /// The same write on the same version of the row.
    bool sameAs(const Change& other) const;
};

/// Ends the row by a person's word, so the marker stays. `subscription` is null where Stripe has none for it.
Change endingOf(const SubscriptionRow& row, const QString& id, const StripeSubscription* subscription,
                const char* reasonCode, const Rules& rules);
/// The fields that the site does not keep.
QList<Field> unstoredFields(const Rules& rules);

/// Only a row that gives access now can have it revoked. The write function works this out again in SQL.
ChangeKind classifyChange(const std::optional<SubscriptionState>& before, const SubscriptionState& after,
                          const Rules& rules);
/// The same, by the site's own answer for the row as it is.
ChangeKind classifyRewrite(const SubscriptionRow* before, const SubscriptionState& after, const Rules& rules);

/// Whether the second plan lacks a feature of the first, or has a lower limit. Bare prices have neither.
bool losesEntitlements(const QString& planId, const QString& newPlanId, const Catalogue& catalogue);

/// What a rewritten row gives is left to AccessRule, except that a correction gives nothing that the site withheld.
QList<SubscriptionRow> rowsAfter(QList<SubscriptionRow> rows, const QList<Change>& changes);

} // namespace readerdesk
