#include "models/domain/reader/facts.h"

#include "models/domain/reader/diagnosis.h"
#include "models/domain/repair/delivery.h"
#include "models/domain/source/evidence.h"

#include <QSet>

namespace readerdesk {
namespace {

Sides sidesAsRead(const ReaderFacts& facts) {
    const StoredFacts& stored = facts.stored;
    const std::optional<StripeFacts>& stripe = facts.stripe;
    Sides both{
        .reader = stored.reader, .rows = stored.rows, .exemptions = stored.exemptions, .decisions = stored.decisions};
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
    return both;
}

/// `change` would mend the event's subscription.
bool rowLacksNewsOf(const StripeEvent& event, const Change& change, const Rules& rules) {
    const std::optional<StripeSubscription> carried = event.subscription();
    if (!carried || !change.before) {
        return event.changesSubscription();
    }
    const SubscriptionRow& row = *change.before;
    return event.created >= absorbedUntil(row, rules.vocabulary.traits) &&
           (row.state == change.after || asStored(stateAtStripe(*carried, rules), &row, rules) != row.state);
}

/// The same of the row as one of our repairs found it.
bool repairFoundNewsLacking(const StripeEvent& event, const ReaderFacts& facts) {
    return std::ranges::any_of(facts.stored.changes, [&](const LedgerChange& each) {
        Change made{.after = each.after};
        if (each.before) {
            made.before = SubscriptionRow{.state = *each.before};
        }
        return each.subscriptionId == event.subscriptionId && event.created < each.at &&
               event.created >= each.beforeSince && rowLacksNewsOf(event, made, facts.rules);
    });
}

/// Where only Stripe's word and the tables can tell.
void weighWithoutLog(QList<RowlessEvent>& events, const ReaderFacts& facts) {
    QHash<QString, Change> changes;
    for (const Change& change : compare(sidesAsRead(facts), facts.rules).changes) {
        changes.insert(change.subscriptionId, change);
    }
    const Endpoints endpoints{facts.stripe->endpoint.value_or(Endpoint{.enabled = true, .enabledEvents = {"*"}}),
                              facts.stripe->otherEndpoints};
    for (RowlessEvent& each : events) {
        const StripeEvent& event = each.event;
        const auto change = changes.constFind(event.subscriptionId);
        const Arrival arrival =
            arrivalOf({.type = event.type,
                       .created = event.created.value_or(facts.rules.now),
                       .pending = event.pendingWebhooks > 0,
                       .lacksEffect = (change != changes.cend() && rowLacksNewsOf(event, *change, facts.rules)) ||
                                      repairFoundNewsLacking(event, facts)},
                      endpoints, facts.rules.vocabulary, facts.rules.now);
        each.missing = arrival == Arrival::Missing || arrival == Arrival::InFlight;
    }
}

} // namespace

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
    Sides both = sidesAsRead(*this);
    if (const QList<Change> changes = compare(both, rules).changes; !changes.isEmpty()) {
        const CaseFile file(*this);
        for (const Change& change : changes) {
            if (const std::optional<HandEdit> edit = handEditBehind(change, file)) {
                both.handEdits.insert(change.subscriptionId, *edit);
            }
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

QList<RowlessEvent> ReaderFacts::rowlessEvents() const {
    QList<StripeEvent> events = stripe ? stripe->eventsWithoutRow : QList<StripeEvent>();
    // Our index has no payloads, and does not know of later deliveries. Only beside a full log does it prove anything.
    const bool fullLog = hasFullLog(rules.vocabulary);
    if (fullLog) {
        events += stored.indexedWithoutRow;
    }
    if (events.isEmpty()) {
        return {};
    }
    QSet<QString> seen;
    for (const WebhookRow& row : stored.webhooks) {
        seen.insert(row.event.id);
    }
    QList<RowlessEvent> rowless;
    for (const StripeEvent& event : std::as_const(events)) {
        if (rules.vocabulary.actsOn(event.type) && !seen.contains(event.id)) {
            seen.insert(event.id);
            rowless.append({event});
        }
    }
    std::ranges::stable_sort(rowless, happenedBefore, &RowlessEvent::event);
    if (!fullLog) {
        weighWithoutLog(rowless, *this);
    }
    return rowless;
}

} // namespace readerdesk
