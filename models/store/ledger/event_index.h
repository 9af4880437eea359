#pragma once

#include "models/core/time_range.h"
#include "models/domain/pipeline/traced_event.h"
#include "models/store/store.h"

// Our index of Stripe's events, the times for which it holds them all, and the clusters seen in it. It exists after
// setup, and only an engineer writes it.
namespace readerdesk::store {

struct IndexedEvents {
    QList<EventDigest> events;
    QList<TimeRange> covered;
    QList<TimeRange> unverified; ///< Said to be covered by an index that the support role could still write
};

/// The events in `range`, and all covered times. From one snapshot, so that those never claim an event that is lacking.
IndexedEvents readEventIndex(const Store& store, const TimeRange& range);

QList<EventDigest> readIndexedEvents(const Store& store, const QStringList& eventIds);
/// Without those of types that the site had no reason to get. Where it has no full log, only those once found missing.
QList<EventDigest> readEventsDue(const Store& store, const QList<TimeRange>& ranges);
/// Those that change a subscription which we repaired afterwards, and that the site has no row for.
QList<EventDigest> readEventsLostBeforeRepairs(const Store& store);
QList<TimeRange> readClusters(const Store& store);

/// Both are refused unless `endpoint` is the one that setup pinned.
void addToEventIndex(const Store& store, const Endpoint& endpoint, const IndexedEvents& batch);
void rememberClusters(const Store& store, const Endpoint& endpoint, const QList<TimeRange>& clusters);

/// The events of these customers' subscriptions.
QList<EventDigest> readSubscriptionEventsOf(const Store& store, const QStringList& customerIds);

} // namespace readerdesk::store
