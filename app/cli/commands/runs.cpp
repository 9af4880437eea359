#include "app/cli/commands/reconcile_many.h"
#include "app/cli/tables.h"
#include "models/items/run_tables.h"
#include "models/items/table_export.h"
#include "models/wording/phrases.h"
#include "models/wording/runs/run_text.h"
#include "models/workflows/runs/run_review.h"

namespace readerdesk::cli {
namespace {

Answer listRuns(const Arguments& /*arguments*/, workflows::Context& context) {
    constexpr qsizetype mostShown = 10;
    const workflows::RunOverview overview = workflows::readRunOverview(context);
    const items::Table runs = items::tableOf(items::runColumns(), overview.runs);
    const items::Table exemptions = items::tableOf(items::exemptionColumns(), overview.exemptions);
    QJsonObject json = repairStatusJson(overview.status);
    json["runs"] = items::toJson(runs);
    json["held"] = heldItemsJson(overview.held);
    json["exemptions"] = items::toJson(exemptions);

    QStringList parts = {statusSummary(overview.status)};
    if (!overview.runs.isEmpty()) {
        parts.append(Tr::tr("Runs") + '\n' +
                     tableText(runs, {"started_at", "scope", "state", "stripe_requests", "message"}, mostShown));
    }
    parts.append(heldItemsText(overview.held));
    if (!overview.exemptions.isEmpty()) {
        parts.append(Tr::tr("Exemptions") + '\n' +
                     tableText(exemptions, {"reader", "subscription", "until", "reason"}, mostShown));
    }
    return {json, distinct(parts).join("\n\n"),
            overview.status.isAlert() || !overview.status.waiting.isEmpty() ? needsAttention : 0};
}

} // namespace

Command runsCommand() {
    return {.name = "runs",
            .summary = Tr::tr("Show the latest reconciliation runs, what they hold, and the last hour's repairs"),
            .run = listRuns};
}

} // namespace readerdesk::cli
