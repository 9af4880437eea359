#include "models/workflows/pipeline/parked.h"

#include "app/cli/tables.h"
#include "models/items/pipeline_tables.h"
#include "models/wording/times.h"

namespace readerdesk::cli {
namespace {

QJsonObject parkedGroupJson(const ParkedGroup& group) {
    QJsonArray ids;
    QJsonArray harmlessNow;
    for (const TracedEvent& row : group.rows) {
        ids.append(row.event.id);
        if (row.mend != Mend::None) {
            harmlessNow.append(row.event.id);
        }
    }
    return {{"outcome", codeOf(group.outcome)},
            {"signature", group.signature},
            {"count", group.rows.size()},
            {"event_ids", ids},
            {"harmless", group.harmless},
            {"harmless_now", harmlessNow},
            {"first_seen", isoText(group.firstSeen)},
            {"last_seen", isoText(group.lastSeen)},
            {"types", QJsonArray::fromStringList(group.types)},
            {"api_versions", QJsonArray::fromStringList(group.apiVersions)},
            {"readers", group.readers.readers},
            {"locked_out", group.readers.lockedOut}};
}

QString parkedGroupText(const ParkedGroup& group) {
    QStringList lines = {Tr::tr("%1: %2").arg(labelOf(group.outcome), group.signature)};
    if (!group.explanation.isEmpty()) {
        lines.append("  " + group.explanation);
    }
    lines.append("  " + Tr::tr("%1, %2. %3")
                            .arg(counted(group.rows.size(), Tr::tr("%1 row"), Tr::tr("%1 rows")),
                                 rangeText({group.firstSeen, group.lastSeen}), lockedOutText(group.readers)));
    lines.append(tableText(items::tableOf(items::webhookRowColumns(), group.rows),
                           {"event_id", "type", "reader", "access", "state"}, 5));
    return lines.join('\n');
}

Answer listParked(const Arguments& arguments, workflows::Context& context) {
    const ParkedQueue queue = workflows::readParkedQueue(
        context, {.withHarmless = arguments.has("harmless"), .withResolved = arguments.has("resolved")});
    QJsonArray groups;
    QStringList paragraphs = {parkedSummary(queue)};
    QList<TracedEvent> exported;
    for (const ParkedGroup& group : queue.groups) {
        groups.append(parkedGroupJson(group));
        paragraphs.append(parkedGroupText(group));
        exported += arguments.has("export") ? group.rows : QList<TracedEvent>();
    }
    exportIfAsked(arguments, "export", items::tableOf(items::webhookRowColumns(), exported));
    exportIfAsked(arguments, "export-groups", items::tableOf(items::parkedGroupColumns(), queue.groups));
    return {.json = {{"summary", parkedSummary(queue)},
                     {"groups", groups},
                     {"total", queue.rows},
                     {"locked_out", queue.lockedOut},
                     {"resolved", queue.resolved},
                     {"not_read", queue.leftOut}},
            .text = paragraphs.join("\n\n"),
            .status = queue.needsAttention ? needsAttention : 0};
}

} // namespace

Command parkedCommand() {
    return {.name = "parked",
            .summary = Tr::tr("List the rows that billing did not act on, by cause"),
            .options = {{"harmless", Tr::tr("Also list the rows that billing was right to ignore")},
                        {"resolved", Tr::tr("Also list the rows that have been resolved")},
                        exportOption("export", Tr::tr("the rows")),
                        exportOption("export-groups", Tr::tr("the groups"))},
            .run = listParked};
}

} // namespace readerdesk::cli
