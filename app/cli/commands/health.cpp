#include "app/cli/tables.h"
#include "models/items/pipeline_tables.h"
#include "models/items/table_export.h"
#include "models/workflows/pipeline/check_health.h"

namespace readerdesk::cli {
namespace {

QJsonObject healthJson(const Health& health, const items::Table& checks) {
    const Audit& hour = health.facts.lastHour;
    const PipelineCounts& counts = health.facts.counts;
    const int probeStatus = health.facts.probe.status;
    return {{"state", codeOf(health.state)},
            {"summary", healthTitle(health)},
            {"evidence", health.evidence},
            {"inference", health.inference.isEmpty() ? QJsonValue() : health.inference},
            {"checks", items::toJson(checks)},
            {"steps", QJsonArray::fromStringList(health.steps)},
            {"probe_status", probeStatus == 0 ? QJsonValue() : probeStatus},
            {"last_hour", QJsonObject{{"provider_total", hour.providerTotal},
                                      {"recorded", hour.recorded},
                                      {"missing", hour.missing.size()},
                                      {"not_subscribed", hour.notSubscribed},
                                      {"in_flight", hour.inFlight},
                                      {"arrivals", counts.arrivals},
                                      {"no_effect", counts.noEffect}}},
            {"last_24_hours", QJsonObject{{"total", counts.lastDay.total()},
                                          {"handled", counts.lastDay.handled},
                                          {"ignored", counts.lastDay.ignored},
                                          {"failed", counts.lastDay.failed},
                                          {"unprocessed", counts.lastDay.unprocessed}}},
            {"null_periods", counts.nullPeriods}};
}

QString healthText(const Health& health, const items::Table& checks) {
    QStringList lines = {healthTitle(health) + '.', Tr::tr("Seen: %1").arg(health.evidence)};
    if (!health.inference.isEmpty()) {
        lines.append(Tr::tr("Inferred: %1").arg(health.inference));
    }
    lines << QString() << tableText(checks, {"result", "name", "detail"}, checks.order.size());
    if (!health.steps.isEmpty()) {
        lines << QString() << Tr::tr("What to do, in order:");
    }
    for (qsizetype step = 0; step < health.steps.size(); ++step) {
        lines.append("  " + QString::number(step + 1) + ". " + health.steps[step]);
    }
    return lines.join('\n');
}

Answer reportHealth(const Arguments& arguments, workflows::Context& context) {
    const Health health = workflows::checkHealth(context);
    const items::Table checks = items::tableOf(items::healthCheckColumns(), health.checks);
    exportIfAsked(arguments, "export", checks);
    return {healthJson(health, checks), healthText(health, checks), health.needsAttention() ? needsAttention : 0};
}

} // namespace

Command healthCommand() {
    return {.name = "health",
            .summary = Tr::tr("Check that Stripe delivers, and that billing accepts and acts"),
            .options = {exportOption("export", Tr::tr("the checks"))},
            .run = reportHealth};
}

} // namespace readerdesk::cli
