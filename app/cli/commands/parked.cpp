#include "models/workflows/pipeline/parked.h"

#include "app/cli/tables.h"
#include "models/items/pipeline_tables.h"
#include "models/items/table_export.h"
#include "models/wording/pipeline/parked_text.h"
#include "models/wording/pipeline/traced_event_text.h"
#include "models/wording/times.h"

namespace readerdesk::cli {
namespace {

/// A group's ids go straight into their JSON form, which takes half the memory of a list of texts.
struct ParkedIds {
    QJsonArray all;
    QJsonArray harmlessNow;
};

QJsonObject parkedGroupJson(const ParkedGroup& group, const ParkedIds& ids) {
    return {{"outcome", codeOf(group.outcome)},
            {"signature", group.signature},
            {"count", group.count},
            {"next_step", codeOf(group.nextStep)},
            {"event_ids", ids.all},
            {"harmless", group.harmless},
            {"harmless_now", ids.harmlessNow},
            {"first_seen", isoText(group.firstSeen)},
            {"last_seen", isoText(group.lastSeen)},
            {"types", QJsonArray::fromStringList(group.types)},
            {"api_versions", QJsonArray::fromStringList(group.apiVersions)},
            {"readers", group.readers.readers},
            {"locked_out", group.readers.lockedOut}};
}

QString parkedGroupText(const ParkedGroup& group, const Vocabulary& vocabulary) {
    constexpr qsizetype shown = 5;
    return QStringList{Tr::tr("%1: %2").arg(labelOf(group.outcome), group.signature),
                       "  " + Tr::tr("%1, %2. %3")
                                  .arg(Tr::tr("%Ln rows", nullptr, group.count),
                                       rangeText({group.firstSeen, group.lastSeen}, Zone::Local),
                                       lockedOutText(group.readers)),
                       "  " + parkedAdviceText(group, vocabulary),
                       tableText(items::tableOf(items::webhookRowColumns(), group.rows),
                                 {"event_id", "type", "reader", "access", "state"}, shown, group.count)}
        .join('\n');
}

/// Exports the rows and gathers their ids as they are read, since there may be too many to hold.
ParkedQueue readAndExportParked(const Arguments& arguments, workflows::Context& context,
                                QHash<qsizetype, ParkedIds>& ids) {
    std::optional<items::TableExport> file;
    std::optional<items::RowExport> exported;
    if (arguments.has("export")) {
        exported.emplace(file.emplace(arguments.text("export")));
    }
    const bool listsIds = arguments.has("json");
    ParkedQueue queue = workflows::readParkedQueue(
        context, {.withHarmless = arguments.has("harmless"), .withResolved = arguments.has("resolved")},
        [&](const TracedEvent& row, const ParkedGroup& group) {
            if (listsIds) {
                ids[group.number].all.append(row.event.id);
            }
            if (listsIds && row.mend != Mend::None) {
                ids[group.number].harmlessNow.append(row.event.id);
            }
            if (exported) {
                exported->add(row);
            }
        });
    if (exported) {
        exported->flush();
        file->commit();
    }
    return queue;
}

Answer listParked(const Arguments& arguments, workflows::Context& context) {
    QHash<qsizetype, ParkedIds> ids;
    const ParkedQueue queue = readAndExportParked(arguments, context, ids);
    QJsonArray groups;
    QStringList paragraphs = {parkedSummary(queue)};
    for (const ParkedGroup& group : queue.groups) {
        groups.append(parkedGroupJson(group, ids.value(group.number)));
        paragraphs.append(parkedGroupText(group, context.vocabulary()));
    }
    if (queue.repaired > 0) {
        paragraphs.append(
            Tr::tr("“readerdesk resolve --repaired” resolves the %Ln repaired rows.", nullptr, queue.repaired));
    }
    exportIfAsked(arguments, "export-groups", items::tableOf(items::parkedGroupColumns(), queue.groups));
    return {.json = {{"summary", parkedSummary(queue)},
                     {"groups", groups},
                     {"visible", queue.site.traits.log != EventLog::None},
                     {"total", queue.rows},
                     {"locked_out", queue.lockedOut},
                     {"resolved", queue.resolved},
                     {"repaired", queue.repaired},
                     {"not_read", 0}},
            .text = paragraphs.join("\n\n"),
            .status = queue.needsAttention ? needsAttention : 0};
}

} // namespace

Command parkedCommand() {
    return {.name = "parked",
            .summary = Tr::tr("List the rows that the site did not act on, by cause"),
            .options = {{"harmless", Tr::tr("Also list the rows that the site was right to ignore")},
                        {"resolved", Tr::tr("Also list the rows that have been resolved")},
                        exportOption("export", Tr::tr("the rows")),
                        exportOption("export-groups", Tr::tr("the groups"))},
            .run = listParked,
            .saysWhatIsUnreadable = true};
}

} // namespace readerdesk::cli
