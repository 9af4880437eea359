#include "models/domain/repair/sides.h"

#include <algorithm>

namespace readerdesk {

bool Rules::canStore(const QString& status) const {
    return keepsOnlyAFlag() || vocabulary.storableStatuses.isEmpty() || vocabulary.storableStatuses.contains(status);
}

const StripeSubscription* Sides::subscription(const QString& id) const {
    const auto found = std::ranges::find(subscriptions, id, &StripeSubscription::id);
    return found == subscriptions.end() ? nullptr : &*found;
}

const SubscriptionRow* rowOf(const QList<SubscriptionRow>& rows, const QString& subscriptionId) {
    const auto found = std::ranges::find(rows, subscriptionId, &SubscriptionRow::stripeId);
    return found == rows.end() || subscriptionId.isEmpty() ? nullptr : &*found;
}

RowIndex::RowIndex(const QList<SubscriptionRow>& rows, const Rules& rules) {
    for (const SubscriptionRow& row : rows) {
        if (rules.vocabulary.traits.oneRowPerReader && (!m_whole || (m_whole->isGift && !row.isGift))) {
            m_whole = &row;
        }
        if (!row.stripeId.isEmpty()) {
            // Not every site keeps Stripe's id unique. Of two rows, the one that gives access counts.
            const SubscriptionRow*& known = m_byStripeId[row.stripeId];
            known = known && !rules.access.grants(row, rules.now) ? known : &row;
        } else if (!rules.vocabulary.traits.oneRowPerReader && !isGift(row, rules)) {
            m_checkouts.insert(row.id, &row);
        }
    }
}

const SubscriptionRow* RowIndex::of(const StripeSubscription& subscription) const {
    if (const SubscriptionRow* own = byStripeId(subscription.id)) {
        return own;
    }
    if (!m_checkouts.isEmpty()) {
        for (const QJsonValue value : subscription.metadata) {
            if (const SubscriptionRow* begun = m_checkouts.value(value.toString())) {
                return begun;
            }
        }
    }
    return m_whole;
}

QStringList customersAtSite(const Reader& reader) {
    return reader.customerId.isEmpty() ? reader.furtherCustomers
                                       : QStringList{reader.customerId} + reader.furtherCustomers;
}

bool isGift(const SubscriptionRow& row, const Rules& rules) {
    return row.isGift ||
           (row.stripeId.isEmpty() && !rules.vocabulary.traits.oneRowPerReader && rules.access.grants(row, rules.now));
}

SubscriptionState stateAtStripe(const StripeSubscription& subscription, const Rules& rules) {
    const StripeItem* item = rules.catalogue.plannedItem(subscription);
    QString status = subscription.hasEnded() && !rules.canStore(subscription.status) ? "canceled" : subscription.status;
    if (rules.keepsOnlyAFlag()) {
        status = rules.access.statuses.contains(status) ? "active" : "canceled";
    }
    return {.status = status,
            .planId = item ? rules.catalogue.planIdOf(item->priceId) : QString(),
            .period = rules.catalogue.periodOf(subscription),
            .cancelAtPeriodEnd = subscription.cancelAtPeriodEnd,
            .canceledAt = subscription.canceledAt};
}

SubscriptionState asStored(SubscriptionState wanted, const SubscriptionRow* before, const Rules& rules) {
    // A new row is told its plan in any case, since a table may ask for one that cannot be compared.
    const SubscriptionState old = before ? before->state : SubscriptionState{.planId = wanted.planId};
    const auto keepUnless = [&](Field field, auto& value, const auto& oldValue) {
        if (!rules.stores(field)) {
            value = oldValue;
        }
    };
    keepUnless(Field::Plan, wanted.planId, old.planId);
    keepUnless(Field::PeriodStart, wanted.period.start, old.period.start);
    keepUnless(Field::CancelAtPeriodEnd, wanted.cancelAtPeriodEnd, old.cancelAtPeriodEnd);
    keepUnless(Field::CanceledAt, wanted.canceledAt, old.canceledAt);
    // A flag may be a date, which only the period's end can set.
    if (!rules.keepsOnlyAFlag() || wanted.isCanceled()) {
        keepUnless(Field::PeriodEnd, wanted.period.end, old.period.end);
    }
    return wanted;
}

bool planAgrees(const QString& planId, const StripeSubscription& subscription, const Rules& rules) {
    if (!rules.stores(Field::Plan) || planId.isEmpty()) {
        return true;
    }
    if (rules.catalogue.anyPrice) {
        return subscription.items.isEmpty() || std::ranges::count(subscription.items, planId, &StripeItem::priceId) > 0;
    }
    const StripeItem* item = rules.catalogue.plannedItem(subscription);
    return item ? rules.catalogue.planIdOf(item->priceId) == planId : !rules.vocabulary.traits.needsPlan;
}

bool stripeGrants(const StripeSubscription& subscription, const Rules& rules) {
    return rules.access.grants(subscription.status, rules.catalogue.periodOf(subscription).end, rules.now) &&
           !rules.catalogue.isAnothers(subscription);
}

bool stripeGrantsAny(const QList<StripeSubscription>& subscriptions, const Rules& rules) {
    return std::ranges::any_of(subscriptions, [&](const auto& each) { return stripeGrants(each, rules); });
}

} // namespace readerdesk
