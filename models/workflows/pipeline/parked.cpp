#include "models/workflows/pipeline/parked.h"

#include "models/store/source/common_reads.h"
#include "models/wording/timeline/event_text.h"
#include "models/workflows/pipeline/trace_events.h"

namespace readerdesk::workflows {

ParkedQueue readParkedQueue(Context& context, const ParkedOptions& options) {
    context.report({Tr::tr("Looking for parked rows")});
    context.installation(); // Hidden rows must not pass for an empty queue
    const store::ParkedIds parked = store::readParkedIds(context.store(), options.withHarmless, mostParkedRows);
    QList<TracedEvent> rows = gatherRows(context, parked.eventIds);
    rows.removeIf([&](const TracedEvent& row) {
        const bool finishedMeanwhile = row.receipt->outcome == Outcome::Handled;
        return finishedMeanwhile || (!options.withHarmless && isHarmlessIgnore(*row.receipt, context.vocabulary()));
    });
    traceEvents(context, rows);
    const qint64 resolved = rows.size() - countUnresolved(rows);
    rows.removeIf([&](const TracedEvent& row) { return row.resolution && !options.withResolved; });

    ParkedQueue queue = groupParkedRows(std::move(rows), context.vocabulary());
    queue.resolved = resolved;
    queue.leftOut = parked.total - parked.eventIds.size();
    queue.needsAttention = queue.needsAttention || queue.leftOut > 0;
    return queue;
}

RowPage browseRows(Context& context, const store::RowFilter& filter, qint64 pageSize) {
    const QStringList ids = store::readRowIds(context.store(), filter, pageSize + 1);
    RowPage page{.rows = gatherRows(context, ids.mid(0, pageSize))};
    traceEvents(context, page.rows);
    if (ids.size() > pageSize && !page.rows.isEmpty()) {
        page.next = filter;
        page.next->until = page.rows.last().receipt->receivedAt;
        page.next->beforeEvent = page.rows.last().event.id;
    }
    return page;
}

RowDetail readRowDetail(Context& context, const QString& eventId) {
    const QHash<QString, store::Delivery> found = store::readDeliveries(context.store(), {eventId});
    if (found.isEmpty()) {
        throw Failure(FailureCode::NoSuchEvent, Tr::tr("Billing has no row for %1.").arg(eventId));
    }
    const auto& [row, outboxType] = *found.cbegin();
    return {.row = row,
            .summary = eventText(row.event, store::readCatalogue(context.store()), Zone::Local),
            .outcome = outcomeText(row, !outboxType.isEmpty(), context.vocabulary()),
            .emission = emissionText(row, outboxType, context.vocabulary())};
}

} // namespace readerdesk::workflows
