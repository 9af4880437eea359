#include "models/domain/reader/facts.h"

#include <QSet>

namespace readerdesk {

const SubscriptionRow* StoredFacts::row(const QString& subscriptionId) const {
    const auto found = std::ranges::find(rows, subscriptionId, &SubscriptionRow::stripeId);
    return found == rows.end() ? nullptr : &*found;
}

const WebhookRow* StoredFacts::webhook(const QString& eventId) const {
    const auto found = std::ranges::find_if(webhooks, [&](const WebhookRow& each) { return each.event.id == eventId; });
    return found == webhooks.end() ? nullptr : &*found;
}

QStringList StoredFacts::ownCustomers() const {
    return reader.customerId.isEmpty() ? linkedCustomers : QStringList{reader.customerId} + linkedCustomers;
}

const StripeSubscription* StripeFacts::subscription(const QString& id) const {
    const auto found = std::ranges::find(subscriptions, id, &StripeSubscription::id);
    return found == subscriptions.end() ? nullptr : &*found;
}

Sides ReaderFacts::sides() const {
    Sides both{.reader = stored.reader, .rows = stored.rows};
    if (stripe) {
        both.subscriptions = stripe->subscriptions;
        both.vanished = stripe->vanished;
        both.misplaced = stripe->misplaced;
    }
    return both;
}

const UnlinkedCustomer* ReaderFacts::unlinkedPayer() const {
    if (!stripe || stripeGrantsAny(stripe->subscriptions, rules)) {
        return nullptr;
    }
    const auto found = std::ranges::find_if(
        stripe->unlinked, [&](const UnlinkedCustomer& each) { return stripeGrantsAny(each.subscriptions, rules); });
    return found == stripe->unlinked.end() ? nullptr : &*found;
}

QList<StripeEvent> ReaderFacts::missingEvents() const {
    QList<StripeEvent> missing;
    QSet<QString> seen;
    for (const WebhookRow& row : stored.webhooks) {
        seen.insert(row.event.id);
    }
    for (const StripeEvent& event :
         (stripe ? stripe->eventsWithoutRow : QList<StripeEvent>()) + stored.indexedWithoutRow) {
        if (rules.vocabulary.actsOn(event.type) && !seen.contains(event.id)) {
            seen.insert(event.id);
            missing.append(event);
        }
    }
    std::ranges::stable_sort(missing, happenedBefore);
    return missing;
}

} // namespace readerdesk
