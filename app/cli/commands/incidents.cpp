#include "models/workflows/pipeline/incidents.h"

#include "app/cli/incident_output.h"
#include "app/cli/tables.h"
#include "models/items/audit_tables.h"
#include "models/wording/pipeline/incident_text.h"

namespace readerdesk::cli {
namespace {

Answer listIncidents(const Arguments& arguments, workflows::Context& context) {
    const TimeRange range{timeBound(arguments, "from").value_or(workflows::allTime.from),
                          timeBound(arguments, "until").value_or(workflows::allTime.until)};
    if (range.isEmpty()) {
        throw wrongUsage(Tr::tr("The range must begin before it ends."));
    }
    const workflows::IncidentHistory history = workflows::readIncidentHistory(context, range);
    if (history.memoryProblem) {
        throw Failure(history.memoryProblem->code,
                      Tr::tr("%1 “readerdesk audit” shows any login the incidents of Stripe's last 30 days.")
                          .arg(history.memoryProblem->message));
    }
    const QList<Incident>& incidents = history.incidents;
    exportIfAsked(arguments, "export", items::tableOf(items::lockoutColumns(), items::lockoutsIn(incidents)));

    const QString summary =
        Tr::tr("%1. %2").arg(incidentsHeadline(incidents), auditedTimesText(history.audited, Zone::Local));
    return {{{"summary", summary}, {"incidents", incidentsJson(incidents)}, {"audited", rangesJson(history.audited)}},
            (QStringList{summary} + incidentParagraphs(incidents)).join("\n\n"),
            std::ranges::all_of(incidents, &Incident::isMended) ? 0 : needsAttention};
}

} // namespace

Command incidentsCommand() {
    return {.name = "incidents",
            .summary = Tr::tr("List past outages, and whom each locked out"),
            .options = {{"from", Tr::tr("Only those that reach past TIME, in UTC unless it has an offset"), "TIME"},
                        {"until", Tr::tr("Only those that began before TIME"), "TIME"},
                        exportOption("export", Tr::tr("who was locked out, and when,"))},
            .run = listIncidents};
}

} // namespace readerdesk::cli
