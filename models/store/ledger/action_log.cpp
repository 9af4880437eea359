#include "models/store/ledger/action_log.h"

namespace readerdesk::store {

QStringList recordActions(const Store& store, const QList<Action>& actions) {
    QJsonArray entries;
    for (const Action& action : actions) {
        entries.append(
            QJsonObject{{"kind", action.kind.code()},
                        {"reader_id", action.readerId.text()},
                        {"subject", action.subject},
                        {"reason", action.reason.trimmed()},
                        {"details", action.details},
                        {"result", action.result == ActionResult::OutcomeUnknown ? QString() : action.result.code()},
                        {"message", action.resultMessage}});
    }
    return store.call("record_actions", {{"actions", entries}}).value("ids").toVariant().toStringList();
}

void recordResult(const Store& store, const QString& actionId, const QString& result, const QString& message) {
    store.call("record_result", {{"action_id", actionId}, {"result", result}, {"message", message}});
}

} // namespace readerdesk::store
