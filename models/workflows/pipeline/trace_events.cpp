#include "models/workflows/pipeline/trace_events.h"

#include "models/store/source/pipeline_reads.h"
#include "models/workflows/pipeline/payers.h"

namespace readerdesk::workflows {
namespace {

/// Receipts are small, and PostgreSQL may scan the whole log and outbox for each batch of them, so batches are few.
constexpr qsizetype receiptsPerRead = 250'000;

/// Calls `read` with the first position and the size of each batch.
void readInBatches(Context& context, const QString& doing, qsizetype total,
                   const std::function<void(qsizetype, qsizetype)>& read, qsizetype batchSize = store::idsPerRead) {
    for (qsizetype first = 0; first < total; first += batchSize) {
        context.throwIfCancelled();
        context.report({doing, first, total});
        read(first, std::min(batchSize, total - first));
    }
}

} // namespace

QHash<QString, Receipt> gatherReceipts(Context& context, const QStringList& eventIds) {
    QHash<QString, Receipt> receipts;
    readInBatches(
        context, Tr::tr("Looking for them in the site"), eventIds.size(),
        [&](qsizetype first, qsizetype size) {
            receipts.insert(store::readReceipts(context.store(), eventIds.mid(first, size)));
        },
        receiptsPerRead);
    return receipts;
}

QList<TracedEvent> gatherRows(Context& context, const QStringList& eventIds) {
    QList<TracedEvent> rows;
    rows.reserve(eventIds.size());
    readInBatches(context, Tr::tr("Reading the site's rows"), eventIds.size(), [&](qsizetype first, qsizetype size) {
        rows += store::readRowDigests(context.store(), eventIds.mid(first, size));
    });
    return rows;
}

Sightings gatherSightings(Context& context, const std::optional<QStringList>& customerIds) {
    const Rules rules = context.rules();
    Sightings seen;
    qint64 done = 0;
    store::forParkedIds(context.store(), {.subscriptionEventsOnly = true, .customerIds = customerIds},
                        [&](const QStringList& eventIds, qint64 total) {
                            context.throwIfCancelled();
                            context.report({Tr::tr("Reading what Stripe last said"), done, total});
                            for (const TracedEvent& row : store::readRowDigests(context.store(), eventIds)) {
                                seen.add(row.event, rules);
                            }
                            done += eventIds.size();
                        });
    return seen;
}

void traceBatch(Context& context, std::span<TracedEvent> events, const Sightings& seen) {
    findPayers(context, events);
    const Rules rules = context.rules();
    const TraceFacts facts = store::readTraceFacts(context.store(), context.installation(), events, rules);
    for (TracedEvent& traced : events) {
        traceToReader(traced, facts, seen, rules);
    }
}

void traceEvents(Context& context, QList<TracedEvent>& events, const KnownEvents& known) {
    if (events.isEmpty()) {
        return;
    }
    QStringList customerIds;
    for (const TracedEvent& traced : std::as_const(events)) {
        customerIds.append(traced.event.clues.customerId);
    }
    Sightings seen = gatherSightings(context, distinct(customerIds));
    const Rules rules = context.rules();
    for (const TracedEvent& traced : std::as_const(events)) {
        seen.add(traced.event, rules);
    }
    for (const EventDigest& event : known.events) {
        seen.add(event, rules);
    }
    seen.wholeUntil = known.until;
    readInBatches(context, Tr::tr("Finding their readers"), events.size(), [&](qsizetype first, qsizetype size) {
        traceBatch(context, {events.data() + first, events.data() + first + size}, seen);
    });
}

} // namespace readerdesk::workflows
