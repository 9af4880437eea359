#include "app/cli/commands/reconcile_many.h"

#include "app/cli/output.h"
#include "app/cli/tables.h"
#include "models/domain/repair/repair_json.h"
#include "models/items/run_tables.h"
#include "models/items/table_export.h"
#include "models/wording/phrases.h"
#include "models/wording/reader/parse_query.h"
#include "models/wording/runs/run_text.h"
#include "models/workflows/runs/reconcile_many.h"

namespace readerdesk::cli {
namespace {

constexpr qsizetype mostRunRowsShown = 30;
constexpr int highestBrake = 10'000'000;

QJsonObject withReader(QJsonObject json, const Reader& reader) {
    json["reader_id"] = textOrNull(reader.id.text());
    json["email"] = textOrNull(reader.email);
    return json;
}

QJsonObject runReportJson(const workflows::RunReport& report) {
    QJsonArray changes;
    for (const Repair& repair : report.changes) {
        changes.append(withReader(toJson(repair.change), repair.reader));
    }
    QJsonObject json = report.status ? repairStatusJson(*report.status) : QJsonObject{{"alert", false}};
    json["applied"] = report.applied;
    json["run_id"] = textOrNull(report.run.id);
    json["scope"] = codeOf(report.run.scope);
    json["checked"] = report.run.checked;
    json["changes"] = changes;
    json["held"] = heldItemsJson(report.held);
    json["skipped"] = QJsonArray::fromStringList(report.skipped);
    json["affected"] = items::toJson(items::tableOf(items::affectedColumns(), report.affected));
    json["stripe_requests"] = report.run.requests;
    json["warnings"] = QJsonArray::fromStringList(report.undelivered);
    return json;
}

QString runChangesText(const workflows::RunReport& report) {
    if (report.changes.isEmpty()) {
        return report.held.isEmpty() && report.skipped.isEmpty() ? Tr::tr("The site and Stripe agree.") : QString();
    }
    Tally causes;
    for (const Repair& repair : report.changes) {
        ++causes[repair.change.cause];
    }
    QList<Repair> byCause = report.changes;
    std::ranges::stable_sort(
        byCause, {}, [&](const Repair& each) { return std::pair(-causes[each.change.cause], each.change.cause); });
    const QString heading = report.applied ? Tr::tr("Changed %1: %2") : Tr::tr("Would change %1: %2");
    return heading.arg(numberText(report.changes.size()), commonestText(causes, causes.size())) + '\n' +
           tableText(items::tableOf(items::repairColumns(Zone::Local), byCause),
                     {"cause", "reader", "change", "subscription"}, mostRunRowsShown);
}

QString runReportText(const workflows::RunReport& report) {
    QStringList parts = {Tr::tr("Checked %1 with %2 to Stripe.")
                             .arg(Tr::tr("%Ln subscriptions", nullptr, report.run.checked),
                                  Tr::tr("%Ln requests", nullptr, report.run.requests)),
                         runChangesText(report), heldItemsText(report.held)};
    if (!report.affected.isEmpty()) {
        parts.append(affectedText(report.affected) + '\n' +
                     tableText(items::tableOf(items::affectedColumns(), report.affected),
                               {"state", "reader", "cause", "since", "mended"}, mostRunRowsShown));
    }
    if (!report.skipped.isEmpty()) {
        parts.append(Tr::tr("Skipped %Ln subscriptions that have just changed at Stripe, or were left out.", nullptr,
                            report.skipped.size()));
    }
    parts << (report.status ? statusSummary(*report.status) : QString()) << noteLines(report.undelivered).join('\n')
          << (report.applied ? QString() : previewLine(report.blocked));
    return distinct(parts).join("\n\n");
}

/// A schedule's output goes to the journal or into mail, where readers' addresses do not belong.
workflows::RunReport withoutAddresses(workflows::RunReport report) {
    const auto forget = [](auto& entries) {
        for (auto& entry : entries) {
            entry.reader.email.clear();
        }
    };
    forget(report.changes);
    forget(report.held);
    forget(report.affected);
    return report;
}

/// With what the run had done by then.
Failure failureOfRun(const workflows::RunReport& report) {
    Failure failure = *report.failure;
    failure.details = runReportJson(report);
    if (!report.changes.isEmpty()) {
        failure.message += ' ' + Tr::tr("The %Ln changes made before that stay.", nullptr, report.changes.size());
    }
    failure.message = (QStringList{failure.message} + report.undelivered).join(' ');
    return failure;
}

} // namespace

QList<QCommandLineOption> runOptions() {
    return {{"recent", Tr::tr("Instead of one reader, all that changed in the last 7 days")},
            {"all", Tr::tr("Instead of one reader, everyone")},
            {"max-revocations", Tr::tr("With more than N revocations, hold them all (25, or as configured)"), "N"},
            {"max-changes", Tr::tr("With more than N changes, make only the extensions (500, or as configured)"), "N"},
            {"restorations-only", Tr::tr("Only give access back, and skip every other change")},
            {"leave-out", Tr::tr("Skip these subscriptions"), "SUBSCRIPTION,…"},
            {"wait", Tr::tr("Wait this long for another run to end (17)"), "SECONDS"},
            exportOption("export", Tr::tr("the affected readers"))};
}

bool asksForARun(const Arguments& arguments) {
    const int targets = int(arguments.has("recent")) + int(arguments.has("all")) + int(!arguments.operands().isEmpty());
    if (targets != 1) {
        throw wrongUsage(Tr::tr("Name one reader, or give either --recent or --all."));
    }
    for (const QCommandLineOption& option : runOptions()) {
        if (const QString name = option.names().last(); arguments.has(name) && !arguments.operands().isEmpty()) {
            throw wrongUsage(Tr::tr("--%1 goes with --recent or --all, and not with one reader.").arg(name));
        }
    }
    return arguments.operands().isEmpty();
}

Answer reconcileMany(const Arguments& arguments, workflows::Context& context) {
    auto request =
        workflows::RunRequest::of(arguments.has("all") ? RunScope::All : RunScope::Recent, context.configuration());
    request.brakes = {arguments.number("max-revocations", request.brakes.maxRevocations, 0, highestBrake),
                      arguments.number("max-changes", request.brakes.maxChanges, 0, highestBrake)};
    request.patience = std::chrono::seconds(arguments.number("wait", request.patience / 1s, 0, 24h / 1s));
    request.restorationsOnly = arguments.has("restorations-only");
    for (const QString& id : arguments.texts("leave-out").join(',').split(',', Qt::SkipEmptyParts)) {
        request.leftOut.insert(parseId(id, Query::Kind::Subscription));
    }
    const std::optional<workflows::Approval> approval = arguments.approval();
    workflows::RunReport report =
        approval ? workflows::applyRun(context, request, *approval) : workflows::previewRun(context, request);
    if (report.failure) {
        throw failureOfRun(report);
    }
    try {
        exportIfAsked(arguments, "export", items::tableOf(items::affectedColumns(), report.affected));
    } catch (const Failure& failure) {
        // What a run has changed must still be told.
        if (!report.applied) {
            throw;
        }
        report.undelivered.append(failure.message);
    }
    const bool unwatched = report.applied && !arguments.onTerminal();
    return {runReportJson(report), runReportText(unwatched ? withoutAddresses(report) : report),
            report.applied && report.needsAttention() ? needsAttention : 0};
}

QJsonArray heldItemsJson(const QList<HeldItem>& items) {
    QJsonArray json;
    for (const HeldItem& item : items) {
        json.append(withReader({{"subscription", item.subscriptionId},
                                {"reason_code", item.reasonCode},
                                {"message", item.message},
                                {"customer", textOrNull(item.reader.customerId)},
                                {"cause", textOrNull(item.cause)},
                                {"held_back", textOrNull(item.change)},
                                {"since", isoJson(item.since)},
                                {"acknowledged", item.acknowledgement.has_value()},
                                {"exempt_until", isoJson(item.exemptUntil)}},
                               item.reader));
    }
    return json;
}

QString heldItemsText(const QList<HeldItem>& items) {
    if (items.isEmpty()) {
        return {};
    }
    QList<HeldItem> waitingFirst = items;
    std::ranges::stable_partition(waitingFirst, &HeldItem::needsAttention);
    return Tr::tr("Held: %Ln", nullptr, items.size()) + '\n' +
           tableText(items::tableOf(items::heldColumns(), waitingFirst), {"state", "reader", "subscription", "message"},
                     mostRunRowsShown);
}

QJsonObject repairStatusJson(const RepairStatus& status) {
    QJsonObject causes;
    for (const auto& [cause, repairs] : status.repairs.asKeyValueRange()) {
        causes[cause.isEmpty() ? "unknown" : cause] = repairs;
    }
    return {{"alert", status.isAlert()},
            {"level", codeOf(status.level())},
            {"repairs_last_hour", totalOf(status.repairs)},
            {"causes_last_hour", causes},
            {"last_full_run", isoJson(status.lastFullRun)},
            {"last_recent_run", isoJson(status.lastRecentRun)}};
}

} // namespace readerdesk::cli
