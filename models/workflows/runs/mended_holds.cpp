#include "models/workflows/runs/mended_holds.h"

#include "models/domain/reader/query.h"
#include "models/store/source/common_reads.h"
#include "models/workflows/repair/reconcile_selection.h"

namespace readerdesk::workflows {

QList<HeldItem> markMendedHolds(Context& context, QList<HeldItem> items) {
    constexpr qsizetype mostChecked = 40;
    ReaderIds waiting;
    for (const HeldItem& item : std::as_const(items)) {
        if (item.needsAttention() && !item.reader.id.isEmpty()) {
            waiting.append(item.reader.id);
        }
    }
    const QHash<ReaderId, QList<SubscriptionRow>> rows = store::readSubscriptions(context.store(), waiting);
    QStringList queries;
    for (const HeldItem& item : std::as_const(items)) {
        const auto isWrittenSince = [&](const SubscriptionRow& row) {
            return std::max(row.updatedAt, row.marker) > item.since;
        };
        if (std::ranges::any_of(rows.value(item.reader.id), isWrittenSince)) {
            queries.append(queryFor(item.reader.id));
        }
    }
    if (queries.isEmpty()) {
        return items;
    }
    QSet<ReaderId> agreeing;
    const Selection selection = previewSelection(context, distinct(queries).mid(0, mostChecked));
    for (const SelectedReader& each : selection.readers) {
        if (const auto& seen = each.reconciliation;
            seen && seen->comparison.changes.isEmpty() && seen->comparison.held.isEmpty()) {
            agreeing.insert(seen->reader.id);
        }
    }
    for (HeldItem& item : items) {
        item.mended = agreeing.contains(item.reader.id);
    }
    return items;
}

} // namespace readerdesk::workflows
