#include "models/store/ledger/run_log.h"

#include "models/domain/repair/repair_json.h"
#include "models/store/source/row_mapping.h"

namespace readerdesk::store {
namespace {

Tally tallyIn(const Row& row, const char* column) {
    Tally tally;
    const QJsonObject counts = row.object(column);
    for (auto each = counts.begin(); each != counts.end(); ++each) {
        tally.insert(each.key(), each->toInteger());
    }
    return tally;
}

RunState runStateIn(const Row& row) {
    if (row.isNull("finished_at")) {
        return row.flag("running") ? RunState::Running : RunState::Interrupted;
    }
    return row.flag("complete") ? RunState::Complete : RunState::Failed;
}

RunRecord toRunRecord(const Row& row) {
    return {.id = row.text("id"),
            .scope = row.text("scope") == codeOf(RunScope::All) ? RunScope::All : RunScope::Recent,
            .state = runStateIn(row),
            .startedAt = row.instant("at").value(),
            .finishedAt = row.instant("finished_at"),
            .actor = row.text("actor"),
            .reason = row.text("reason"),
            .message = row.text("result_message"),
            .checked = row.integer("checked"),
            .changed = row.integer("changed"),
            .held = row.integer("held"),
            .skipped = row.integer("skipped"),
            .requests = row.integer("requests")};
}

HeldItem toHeldItem(const Row& row) {
    HeldItem item{.reader = {.id = ReaderId(row.text("reader_id")), .customerId = row.text("customer_id")},
                  .subscriptionId = row.text("subscription_id"),
                  .reasonCode = row.text("reason_code"),
                  .message = row.text("message"),
                  .cause = row.text("cause"),
                  .change = row.text("change"),
                  .since = row.instant("since"),
                  .exemptUntil = row.instant("exempt_until")};
    if (const MaybeInstant at = row.instant("acknowledged_at")) {
        item.acknowledgement = Resolution{*at, row.text("acknowledged_by"), row.text("acknowledged_because")};
    }
    return item;
}

} // namespace

QString beginRun(const Store& store, RunScope scope, const Brakes& brakes, const QString& reason,
                 std::chrono::seconds lease) {
    const QJsonObject limits{{"max_revocations", brakes.maxRevocations}, {"max_changes", brakes.maxChanges}};
    const QJsonObject begun = store.call("begin_run", {{"scope", codeOf(scope)},
                                                       {"reason", reason.trimmed()},
                                                       {"details", limits},
                                                       {"lease_seconds", static_cast<qint64>(lease.count())}});
    return begun["run_id"].toString();
}

void renewLease(const Store& store, const QString& runId, std::chrono::seconds lease) {
    store.call("renew_lease", {{"run_id", runId}, {"lease_seconds", static_cast<qint64>(lease.count())}});
}

void finishRun(const Store& store, const RunRecord& run, const QList<HeldItem>& held, const QStringList& skipped) {
    QJsonArray holds;
    for (const HeldItem& item : held) {
        holds.append(QJsonObject{{"subscription", item.subscriptionId},
                                 {"reader_id", textOrNull(item.reader.id.text())},
                                 {"customer", textOrNull(item.reader.customerId)},
                                 {"reason_code", item.reasonCode},
                                 {"message", item.message},
                                 {"cause", textOrNull(item.cause)},
                                 {"change", textOrNull(item.change)}});
    }
    const bool complete = run.state == RunState::Complete;
    const char* whenComplete = std::ranges::any_of(held, &HeldItem::needsAttention) ? "held" : "complete";
    store.call("finish_run", {{"run_id", run.id},
                              {"complete", complete},
                              {"checked", run.checked},
                              {"requests", run.requests},
                              {"result", complete ? whenComplete : "incomplete"},
                              {"message", run.message},
                              {"skipped", QJsonArray::fromStringList(skipped)},
                              {"held", holds}});
}

RepairStatus readRepairStatus(const Store& store, const ReconcileSettings& settings) {
    const Row row = store.read("runs/status").first();
    return {.now = row.instant("now").value(),
            .repairs = tallyIn(row, "repairs"),
            .waiting = tallyIn(row, "waiting"),
            .lastRecentRun = row.instant("last_recent"),
            .lastFullRun = row.instant("last_all"),
            .noticeFrom = settings.noticeRepairsPerHour,
            .alertFrom = settings.alertRepairsPerHour};
}

QList<RunRecord> readRuns(const Store& store, int limit) {
    return mapRows(store.read("runs/runs", {{"limit", limit}}), toRunRecord);
}

QList<HourOfRepairs> readRepairsByHour(const Store& store, int hours) {
    return mapRows(store.read("runs/repairs_by_hour", {{"hours", hours}}),
                   [](const Row& row) { return HourOfRepairs{row.instant("hour").value(), row.integer("repairs")}; });
}

QList<LedgerChange> readChangesOfRun(const Store& store, const QString& runId) {
    return mapRows(store.read("runs/changes", {{"run_id", runId}}), toLedgerChange);
}

QList<HeldItem> readHeldItems(const Store& store) {
    return mapRows(store.read("runs/holds"), toHeldItem);
}

QList<Exemption> readExemptions(const Store& store) {
    return mapRows(store.read("runs/exemptions"), [](const Row& row) {
        return Exemption{{.id = ReaderId(row.text("reader_id"))},
                         row.text("subscription_id"),
                         row.instant("until").value(),
                         {row.instant("at").value(), row.text("actor"), row.text("reason")}};
    });
}

QList<Decision> readDecisions(const Store& store) {
    return mapRows(store.read("runs/decisions"), [](const Row& row) { return toDecision(row.object("decision")); });
}

QStringList readOpenRepairs(const Store& store) {
    return mapRows(store.read("runs/open_repairs"), [](const Row& row) { return row.text("subscription_id"); });
}

} // namespace readerdesk::store
