#include "models/store/ledger/event_index.h"

#include "models/core/parallel.h"
#include "models/domain/reader/event_search.h"
#include "models/domain/source/evidence.h"

namespace readerdesk::store {
namespace {

EventDigest toIndexedDigest(const Row& row) {
    return {.id = row.text("event_id"),
            .type = row.text("type"),
            .created = *row.instant("created"),
            .clues = {row.text("subscription_id"), ReaderId(row.text("named_reader_id")), row.text("customer_id")},
            .status = row.text("status"),
            .pending = row.flag("pending"),
            .priceIds = row.texts("price_ids"),
            .fromIndex = true,
            .missed = row.flag("missed")};
}

QJsonArray unixRanges(const QList<TimeRange>& ranges) {
    QJsonArray json;
    for (const TimeRange& range : mergeRanges(ranges)) {
        json.append(QJsonObject{{"since", toUnix(range.from)}, {"until", toUnix(range.until)}});
    }
    return json;
}

} // namespace

IndexedEvents readEventIndex(const Store& store, const TimeRange& range) {
    const QList<Rows> results =
        store.readTogether({store.statement("pipeline/indexed_between", {{"from", range.from}, {"until", range.until}}),
                            store.statement("audit/coverage")});
    IndexedEvents indexed{mapRows(results[0], toIndexedDigest)};
    for (const Row& row : results[1]) {
        // Stripe's filters take whole seconds.
        const TimeRange covered{*row.instant("covered_from"), fromUnix(toUnix(*row.instant("covered_until")))};
        (row.flag("verified") ? indexed.covered : indexed.unverified).append(covered);
    }
    return indexed;
}

QList<EventDigest> readSubscriptionEventsOf(const Store& store, const QStringList& customerIds) {
    return mapRows(store.read("pipeline/indexed_of_customers", {{"customer_ids", customerIds}}), toIndexedDigest);
}

QList<EventDigest> readIndexedEvents(const Store& store, const QStringList& eventIds) {
    return mapRows(store.read("pipeline/indexed_by_id", {{"event_ids", eventIds}}), toIndexedDigest);
}

QList<EventDigest> readEventsDue(const Store& store, const QList<TimeRange>& ranges) {
    const Vocabulary& site = store.profile().vocabulary;
    QStringList statements;
    for (const TimeRange& range : ranges) {
        statements.append(store.statement("audit/due_between", {{"from", range.from},
                                                                {"until", range.until},
                                                                {"full_log", hasFullLog(site)},
                                                                {"needed", neededTypes(site)}}));
    }
    return mapRows(flattened(store.readTogether(statements)), toIndexedDigest);
}

QList<EventDigest> readEventsLostBeforeRepairs(const Store& store) {
    return mapRows(store.read("audit/lost_before_repairs", {{"types", subscriptionEventTypes()}}), toIndexedDigest);
}

QList<TimeRange> readClusters(const Store& store) {
    return mapRows(store.read("audit/clusters"), [](const Row& row) {
        return TimeRange{*row.instant("cluster_from"), *row.instant("cluster_until")};
    });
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
                                  {"pending", event.pending},
                                  {"missed", event.missed},
                                  {"status", event.status},
                                  {"prices", QJsonArray::fromStringList(event.priceIds)},
                                  {"subscribed", endpoint.subscribesTo(event.type)}});
    }
    store.call("index_events", {{"endpoint_id", endpoint.id},
                                {"livemode", endpoint.livemode},
                                {"events", events},
                                {"ranges", unixRanges(batch.covered)}});
}

void rememberClusters(const Store& store, const Endpoint& endpoint, const QList<TimeRange>& clusters) {
    store.call("remember_clusters",
               {{"endpoint_id", endpoint.id}, {"livemode", endpoint.livemode}, {"ranges", unixRanges(clusters)}});
}

} // namespace readerdesk::store
