#include "models/workflows/pipeline/outbox.h"

#include "app/cli/tables.h"
#include "models/items/outbox_table.h"
#include "models/items/table_export.h"
#include "models/wording/pipeline/sight_text.h"

namespace readerdesk::cli {
namespace {

Answer listOutbox(const Arguments& arguments, workflows::Context& context) {
    constexpr int mostHours = 24 * 366 * 10;
    const int limit = arguments.number("limit", 50, 1, 10'000);
    OutboxFilter filter{.text = arguments.text("match").trimmed(), .unpublishedOnly = arguments.has("unpublished")};
    if (arguments.has("hours")) {
        filter.from = context.now() - std::chrono::hours(arguments.number("hours", 0, 1, mostHours));
    }
    const workflows::OutboxPage page = workflows::browseOutbox(context, filter, limit);
    if (arguments.has("export")) {
        items::TableExport file(arguments.text("export"));
        workflows::readWholeOutbox(context, filter, [&](const QList<OutboxEntry>& entries) {
            file.append(items::tableOf(items::outboxColumns(), entries));
        });
        file.commit();
    }
    const items::Table table = items::tableOf(items::outboxColumns(), page.entries);
    const Vocabulary& site = context.vocabulary();
    QJsonObject json{{"rows", items::toJson(table)}, {"complete", !page.next}, {"visible", site.hasOutbox}};
    if (!site.hasOutbox) {
        json["summary"] = noEmissionsText(site);
        return {json, noEmissionsText(site)};
    }
    if (page.entries.isEmpty()) {
        return {json, Tr::tr("No outbox row matches.")};
    }
    const QString rows = Tr::tr("%Ln outbox rows", nullptr, page.entries.size());
    const QString heading = page.next ? Tr::tr("The newest %1. --limit lists more, and --export all.") : Tr::tr("%1.");
    return {json,
            heading.arg(rows) + '\n' +
                tableText(table, {"time", "type", "subject", "published_at", "attempts", "event_id", "reader"}, limit)};
}

} // namespace

Command outboxCommand() {
    return {.name = "outbox",
            .summary = Tr::tr("List what the site emitted, newest first"),
            .options = {{"unpublished", Tr::tr("Only the rows that have not been published")},
                        {"match", Tr::tr("Only a type that contains TEXT, or this subject or event id"), "TEXT"},
                        {"hours", Tr::tr("Only the last N hours"), "N"},
                        {"limit", Tr::tr("List at most N rows (50)"), "N"},
                        exportOption("export", Tr::tr("all rows that match"))},
            .run = listOutbox,
            .saysWhatIsUnreadable = true};
}

} // namespace readerdesk::cli
