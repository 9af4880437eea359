#pragma once

#include "models/core/time_range.h"
#include "models/domain/pipeline/tracing.h"
#include "models/domain/source/installation.h"
#include "models/store/store.h"

#include <functional>
#include <span>

// Reads for the parked queue and the audit. None returns a payload.
namespace readerdesk::store {

/// How many ids one of these reads should be given.
constexpr qsizetype idsPerRead = 4000;

/// By event id. An event without a row is absent.
QHash<QString, Receipt> readReceipts(const Store& store, const QStringList& eventIds);

/// The rows with what their payloads say, in the order given, not yet traced to their readers.
QList<TracedEvent> readRowDigests(const Store& store, const QStringList& eventIds);

TraceFacts readTraceFacts(const Store& store, const Installation& installation, std::span<const TracedEvent> events,
                          const Rules& rules);

struct ParkedFilter {
    bool withHarmless = false; ///< Without it, only the ignored rows that may cost something
    bool subscriptionEventsOnly = false;
    std::optional<QStringList> customerIds;
};
/// The ids of one snapshot, a batch at a time, with the number of all. Ignored rows come last, and newer ones first.
void forParkedIds(const Store& store, const ParkedFilter& filter,
                  const std::function<void(const QStringList& eventIds, qint64 total)>& take);

struct RowFilter {
    QString type; ///< Part of a type, or a whole event id
    std::optional<Outcome> outcome;
    MaybeInstant from;
    MaybeInstant until;
    QString beforeEvent; ///< For paging: rows that arrived exactly at `until` are included if their id sorts before it
};
/// Newest arrival first.
QStringList readRowIds(const Store& store, const RowFilter& filter, qint64 limit);

/// The rows of types that the site acts on.
QStringList readActedOnArrivals(const Store& store, const TimeRange& range);

/// By event: the Stripe customer of the payment that it names, where another of the site's events tells.
QHash<QString, QString> readPayers(const Store& store, const QStringList& eventIds);

} // namespace readerdesk::store
