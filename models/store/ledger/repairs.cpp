#include "models/store/ledger/repairs.h"

#include "models/domain/repair/repair_json.h"

namespace readerdesk::store {

void writeRepairs(const Store& store, const ReaderId& readerId, const Comparison& decided, const QJsonArray& held,
                  const Authority& authority) {
    QJsonArray entries;
    for (const Change& change : decided.changes) {
        QJsonObject entry = toJson(change);
        entry["version"] = change.before ? QJsonValue(change.before->version) : QJsonValue();
        entry["row_id"] = change.before ? QJsonValue(change.before->id) : QJsonValue();
        entry["object"] = change.object.isEmpty() ? QJsonValue() : change.object;
        entry["open_until"] = isoJson(change.openUntil);
        entry["read_at"] = isoJson(change.readAt);
        entries.append(entry);
    }
    store.call("apply_repairs", {{"reader_id", readerId.text()},
                                 {"reason", authority.reason.trimmed()},
                                 {"run_id", textOrNull(authority.runId)},
                                 {"unlink", textOrNull(authority.unlinking)},
                                 {"decision", textOrNull(authority.decision)},
                                 {"keeps_access", decided.revokes() && decided.keepsAccess},
                                 {"checked", decided.checked},
                                 {"changes", entries},
                                 {"held", held}});
}

} // namespace readerdesk::store
