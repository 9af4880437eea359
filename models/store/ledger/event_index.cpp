#include "models/store/ledger/event_index.h"

namespace readerdesk::store {
namespace {

EventDigest toIndexedDigest(const Row& row) {
    return {.id = row.text("event_id"),
            .type = row.text("type"),
            .created = *row.instant("created"),
            .clues = {row.text("subscription_id"), ReaderId(row.text("named_reader_id")), row.text("customer_id")},
            .pending = row.flag("pending")};
}

TimeRange toCoveredRange(const Row& row) {
    // Stripe's filters take whole seconds.
    return {*row.instant("covered_from"), fromUnix(toUnix(*row.instant("covered_until")))};
}

} // namespace

IndexedEvents readEventIndex(const Store& store, const TimeRange& range) {
    const Parameters parameters = {{"from", range.from}, {"until", range.until}};
    const QList<Rows> results = store.readTogether(
        {store.statement("pipeline/indexed_between", parameters), store.statement("pipeline/coverage", parameters)});
    return {mapRows(results[0], toIndexedDigest), mapRows(results[1], toCoveredRange)};
}

QList<EventDigest> readSubscriptionEventsOf(const Store& store, const QStringList& customerIds) {
    return mapRows(store.read("pipeline/indexed_of_customers", {{"customer_ids", customerIds}}), toIndexedDigest);
}

QList<EventDigest> readIndexedEvents(const Store& store, const QStringList& eventIds) {
    return mapRows(store.read("pipeline/indexed_by_id", {{"event_ids", eventIds}}), toIndexedDigest);
}

void addToEventIndex(const Store& store, const Endpoint& endpoint, const IndexedEvents& batch) {
    QJsonArray events;
    for (const EventDigest& event : batch.events) {
        events.append(QJsonObject{{"id", event.id},
                                  {"type", event.type},
                                  {"created", toUnix(event.created)},
                                  {"customer", event.clues.customerId},
                                  {"subscription", event.clues.subscriptionId},
                                  {"reader", event.clues.namedReaderId.text()},
                                  {"pending", event.pending}});
    }
    QJsonArray ranges;
    for (const TimeRange& range : mergeRanges(batch.covered)) {
        ranges.append(QJsonObject{{"since", toUnix(range.from)}, {"until", toUnix(range.until)}});
    }
    store.call("index_events",
               {{"endpoint_id", endpoint.id}, {"livemode", endpoint.livemode}, {"events", events}, {"ranges", ranges}});
}

} // namespace readerdesk::store
