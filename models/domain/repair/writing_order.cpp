#include "models/domain/repair/writing_order.h"

#include <algorithm>
#include <set>

namespace readerdesk {

PlanHolders::PlanHolders(const QList<SubscriptionRow>& rows, const Rules& rules)
    : m_limited(rules.vocabulary.traits.oneRowPerPlan) {
    for (const SubscriptionRow& row : rows) {
        if (m_limited && !row.state.isCanceled() && !row.stripeId.isEmpty()) {
            m_byPlan[row.state.planId].append(row.stripeId);
        }
    }
}

QString PlanHolders::inTheWayOf(const Change& change) const {
    const QStringList holders = change.after.isCanceled() ? QStringList() : m_byPlan.value(change.after.planId);
    const auto other = std::ranges::find_if(holders, [&](const QString& id) { return id != change.subscriptionId; });
    return other == holders.end() ? QString() : *other;
}

void PlanHolders::write(const Change& change) {
    if (change.before) {
        m_byPlan[change.before->state.planId].removeOne(change.before->stripeId);
    }
    if (m_limited && !change.after.isCanceled()) {
        m_byPlan[change.after.planId].append(change.subscriptionId);
    }
}

QList<Change> inWritingOrder(QList<Change> changes, const QList<SubscriptionRow>& rows, const Rules& rules) {
    std::ranges::stable_sort(changes, {},
                             [](const Change& each) { return std::pair(!each.after.isCanceled(), !each.revokes()); });
    PlanHolders holders(rows, rules);
    std::set<qsizetype> untried;
    for (qsizetype index = 0; index < changes.size(); ++index) {
        untried.insert(untried.end(), index);
    }
    QHash<QString, QList<qsizetype>> waitingForPlan;
    QList<Change> ordered;
    while (!untried.empty()) {
        const qsizetype index = untried.extract(untried.begin()).value();
        const Change& change = changes.at(index);
        if (!holders.inTheWayOf(change).isEmpty()) {
            waitingForPlan[change.after.planId].append(index);
            continue;
        }
        holders.write(change);
        ordered.append(change);
        if (change.before) {
            const QList<qsizetype> freed = waitingForPlan.take(change.before->state.planId);
            untried.insert(freed.begin(), freed.end());
        }
    }
    return ordered;
}

} // namespace readerdesk
