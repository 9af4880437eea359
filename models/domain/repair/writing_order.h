#pragma once

#include "models/domain/repair/change.h"

// Some sites allow a reader one live row a plan, so a change may have to wait for another.
namespace readerdesk {

/// Which subscriptions' rows hold each plan. Nothing holds one on a site that allows several.
class PlanHolders {
public:
    PlanHolders(const QList<SubscriptionRow>& rows, const Rules& rules);

    /// Another subscription whose live row has the plan that this change needs, or nothing.
    QString inTheWayOf(const Change& change) const;
    void write(const Change& change);

private:
    bool m_limited;
    QHash<QString, QStringList> m_byPlan;
};

/// The changes whose plan is free when their turn comes: endings first, then the other revocations.
QList<Change> inWritingOrder(QList<Change> changes, const QList<SubscriptionRow>& rows, const Rules& rules);

} // namespace readerdesk
