#include "models/workflows/pipeline/trace_events.h"

#include "models/store/source/pipeline_reads.h"

namespace readerdesk::workflows {
namespace {

/// Calls `read` with the first position and the size of each batch.
void readInBatches(Context& context, const QString& doing, qsizetype total,
                   const std::function<void(qsizetype, qsizetype)>& read) {
    for (qsizetype first = 0; first < total; first += store::idsPerRead) {
        context.throwIfCancelled();
        context.report({doing, first, total});
        read(first, std::min(store::idsPerRead, total - first));
    }
}

} // namespace

QHash<QString, Receipt> gatherReceipts(Context& context, const QStringList& eventIds) {
    QHash<QString, Receipt> receipts;
    readInBatches(context, Tr::tr("Looking for them in billing"), eventIds.size(),
                  [&](qsizetype first, qsizetype size) {
                      receipts.insert(store::readReceipts(context.store(), eventIds.mid(first, size)));
                  });
    return receipts;
}

QList<TracedEvent> gatherRows(Context& context, const QStringList& eventIds) {
    QList<TracedEvent> rows;
    rows.reserve(eventIds.size());
    readInBatches(context, Tr::tr("Reading billing's rows"), eventIds.size(), [&](qsizetype first, qsizetype size) {
        rows += store::readRowDigests(context.store(), eventIds.mid(first, size));
    });
    return rows;
}

void traceEvents(Context& context, QList<TracedEvent>& events) {
    if (events.isEmpty()) {
        return;
    }
    const Rules rules = context.rules();
    const QSet<QString> seenToEnd = subscriptionsSeenToEnd(events, rules.access);
    readInBatches(context, Tr::tr("Finding their readers"), events.size(), [&](qsizetype first, qsizetype size) {
        const std::span batch(events.data() + first, size);
        const TraceFacts facts = store::readTraceFacts(context.store(), context.installation(), batch);
        for (TracedEvent& traced : batch) {
            traceToReader(traced, facts, seenToEnd, rules);
        }
    });
}

} // namespace readerdesk::workflows
