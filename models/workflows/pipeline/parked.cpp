#include "models/workflows/pipeline/parked.h"

#include "models/store/source/common_reads.h"
#include "models/wording/pipeline/parked_text.h"
#include "models/wording/timeline/event_text.h"
#include "models/workflows/pipeline/trace_events.h"

namespace readerdesk::workflows {

ParkedQueue readParkedQueue(Context& context, const ParkedOptions& options, const ParkedVisitor& visit) {
    context.report({Tr::tr("Looking for parked rows")});
    context.installation(); // Hidden rows must not pass for an empty queue
    const Sightings seen = gatherSightings(context, std::nullopt);
    ParkedTally tally(context.vocabulary(), options, context.now());
    qint64 done = 0;
    store::forParkedIds(context.store(), {options.withHarmless}, [&](const QStringList& eventIds, qint64 total) {
        context.throwIfCancelled();
        context.report({Tr::tr("Reading the site's rows"), done, total});
        QList<TracedEvent> rows = store::readRowDigests(context.store(), eventIds);
        traceBatch(context, rows, seen);
        for (const TracedEvent& row : std::as_const(rows)) {
            if (const ParkedGroup* group = tally.add(row); group && visit) {
                visit(row, *group);
            }
        }
        done += eventIds.size();
    });
    return tally.queue();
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

RowDetail readRowDetail(Context& context, const TracedEvent& traced, Zone zone) {
    const QString& eventId = traced.event.id;
    const QHash<QString, store::Delivery> found = store::readDeliveries(context.store(), {eventId});
    if (found.isEmpty()) {
        throw Failure(FailureCode::NoSuchEvent, Tr::tr("The site has no row for %1.").arg(eventId));
    }
    const auto& [row, outboxType] = *found.cbegin();
    const Vocabulary& site = context.vocabulary();
    return {.row = row,
            .summary = eventText(row.event, store::readCatalogue(context.store()), zone),
            .outcome = outcomeText(row, !outboxType.isEmpty(), site),
            .emission = site.hasOutbox ? emissionText(outboxType, emissionDue(row, traced.harmless, site)) : QString()};
}

} // namespace readerdesk::workflows
