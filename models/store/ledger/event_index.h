#pragma once

#include "models/core/time_range.h"
#include "models/domain/pipeline/traced_event.h"
#include "models/store/store.h"

// Our index of Stripe's events, and of the times for which it holds them all. It exists after setup.
namespace readerdesk::store {

struct IndexedEvents {
    QList<EventDigest> events;
    QList<TimeRange> covered;
};

/// From one snapshot, so that `covered` never claims an event that `events` lacks.
IndexedEvents readEventIndex(const Store& store, const TimeRange& range);

QList<EventDigest> readIndexedEvents(const Store& store, const QStringList& eventIds);

/// Refused unless `endpoint` is the one that setup pinned.
void addToEventIndex(const Store& store, const Endpoint& endpoint, const IndexedEvents& batch);

/// The events of these customers' subscriptions.
QList<EventDigest> readSubscriptionEventsOf(const Store& store, const QStringList& customerIds);

} // namespace readerdesk::store
