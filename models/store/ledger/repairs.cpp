#include "models/store/ledger/repairs.h"

#include "models/core/failure.h"
#include "models/domain/repair/repair_json.h"

namespace readerdesk::store {
namespace {

QJsonObject repairRequest(const ReaderId& readerId, const Comparison& comparison, const QString& reason,
                          const QString& runId) {
    QJsonArray changes;
    for (const Change& change : comparison.changes) {
        QJsonObject entry = toJson(change);
        entry["version"] = change.before ? QJsonValue(change.before->version) : QJsonValue();
        entry["read_at"] = isoJson(change.readAt);
        changes.append(entry);
    }
    return {{"reader_id", readerId.text()},
            {"reason", reason.trimmed()},
            {"run_id", runId.isEmpty() ? QJsonValue() : runId},
            {"checked", comparison.checked},
            {"changes", changes},
            {"held", toJsonArray(comparison.held)}};
}

} // namespace

Comparison writeRepairs(const Store& store, const ReaderId& readerId, Comparison comparison, const QString& reason,
                        const QString& runId) {
    try {
        store.call("apply_repairs", repairRequest(readerId, comparison, reason, runId));
        return comparison;
    } catch (const Failure& failure) {
        if (failure.code != FailureCode::ChangedMeanwhile) {
            throw;
        }
    }
    comparison = heldAsMoved(std::move(comparison));
    store.call("apply_repairs", repairRequest(readerId, comparison, reason, runId));
    return comparison;
}

} // namespace readerdesk::store
