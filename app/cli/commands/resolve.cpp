#include "models/workflows/pipeline/resolve.h"

#include "app/cli/output.h"
#include "app/cli/tables.h"

namespace readerdesk::cli {
namespace {

Answer resolveWithNote(const Arguments& arguments, workflows::Context& context) {
    const QStringList ids = arguments.ids(Query::Kind::Event);
    const std::optional<workflows::Approval> approval = arguments.approval();
    if (approval) {
        workflows::requireApproval(context, *approval, Role::Engineer);
    }
    const QList<TracedEvent> events = workflows::findEventsToResolve(context, ids);
    const QStringList recorded = approval ? workflows::resolveEvents(context, events, *approval) : QStringList();
    const QSet<QString> recordedNow(recorded.cbegin(), recorded.cend());

    QJsonArray results;
    QStringList lines;
    for (const TracedEvent& traced : events) {
        std::pair result = {"already_resolved", Tr::tr("Already resolved")};
        if (recordedNow.contains(traced.event.id)) {
            result = {"recorded", Tr::tr("Resolved")};
        } else if (!approval && !traced.resolution) {
            result = {"preview", Tr::tr("Would resolve")};
        }
        QJsonObject json = tracedEventJson(traced);
        json["result"] = result.first;
        json["resolved"] = approval || traced.resolution;
        results.append(json);
        lines.append(result.second + "  " + workflows::resolveItemText(traced));
    }
    const QString summary = workflows::resolvePreviewText(events);
    lines << QString() << summary;
    if (!approval) {
        lines.append(previewLine(whyCannotAct(context.installation(), Role::Engineer)));
    }
    return {{{"applied", approval.has_value()}, {"results", results}, {"summary", summary}}, lines.join('\n')};
}

} // namespace

Command resolveCommand() {
    return {.name = "resolve",
            .operands = "EVENT…",
            .summary = Tr::tr("Take parked rows or lost events off the queue, with a note"),
            .acts = true,
            .run = resolveWithNote};
}

} // namespace readerdesk::cli
