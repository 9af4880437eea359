#include "models/domain/repair/sides.h"

#include <algorithm>

namespace readerdesk {

const SubscriptionRow* Sides::row(const QString& subscriptionId) const {
    return rowOf(rows, subscriptionId);
}

const StripeSubscription* Sides::subscription(const QString& id) const {
    const auto found = std::ranges::find(subscriptions, id, &StripeSubscription::id);
    return found == subscriptions.end() ? nullptr : &*found;
}

const SubscriptionRow* rowOf(const QList<SubscriptionRow>& rows, const QString& subscriptionId) {
    const auto found = std::ranges::find(rows, subscriptionId, &SubscriptionRow::stripeId);
    return found == rows.end() ? nullptr : &*found;
}

SubscriptionState stateAtStripe(const StripeSubscription& subscription, const Catalogue& catalogue) {
    const StripeItem* item = catalogue.plannedItem(subscription);
    return {.status = subscription.hasEnded() ? "canceled" : subscription.status,
            .planId = item ? catalogue.byPrice(item->priceId)->id : QString(),
            .period = catalogue.periodOf(subscription),
            .cancelAtPeriodEnd = subscription.cancelAtPeriodEnd,
            .canceledAt = subscription.canceledAt};
}

bool stripeGrants(const StripeSubscription& subscription, const Rules& rules) {
    return rules.access.grants(subscription.status, rules.catalogue.periodOf(subscription).end, rules.now);
}

bool stripeGrantsAny(const QList<StripeSubscription>& subscriptions, const Rules& rules) {
    return std::ranges::any_of(subscriptions, [&](const auto& each) { return stripeGrants(each, rules); });
}

} // namespace readerdesk
