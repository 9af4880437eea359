#include "models/domain/reader/facts.h"

#include "models/domain/reader/diagnosis.h"

#include <QSet>

namespace readerdesk {

const SubscriptionRow* StoredFacts::row(const QString& subscriptionId) const {
    return rowOf(rows, subscriptionId);
}

const WebhookRow* StoredFacts::webhook(const QString& eventId) const {
    const auto found = std::ranges::find_if(webhooks, [&](const WebhookRow& each) { return each.event.id == eventId; });
    return found == webhooks.end() ? nullptr : &*found;
}

QStringList StoredFacts::ownCustomers() const {
    return customersAtSite(reader) + linkedCustomers;
}

const StripeSubscription* StripeFacts::subscription(const QString& id) const {
    const auto found = std::ranges::find(subscriptions, id, &StripeSubscription::id);
    return found == subscriptions.end() ? nullptr : &*found;
}

Sides ReaderFacts::sides() const {
    Sides both{.reader = stored.reader, .rows = stored.rows, .exemptions = stored.exemptions};
    if (!stripe) {
        return both;
    }
    both.subscriptions = stripe->subscriptions;
    both.allListed = true;
    both.vanished = stripe->vanished;
    both.misplaced = stripe->misplaced;
    both.disowned = stripe->disowned;
    for (const UnlinkedCustomer& customer : stripe->unlinked) {
        both.paidElsewhere += customer.subscriptions;
    }
    const auto gap = std::ranges::find(stripe->gaps, Gap::Subject::OtherCustomers, &Gap::subject);
    both.othersRead = stripe->othersLookedFor && gap == stripe->gaps.end();
    both.othersTrouble = gap == stripe->gaps.end() ? QString() : gap->trouble;
    for (const Change& change : compare(both, rules).changes) {
        if (const std::optional<HandEdit> edit = handEditBehind(change, *this)) {
            both.handEdits.insert(change.subscriptionId, *edit);
        }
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
