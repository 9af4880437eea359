#include "app/cli/tables.h"

#include "app/cli/output.h"
#include "models/core/platform.h"
#include "models/domain/repair/repair_json.h"
#include "models/items/table_export.h"

namespace readerdesk::cli {

QString tableText(const items::Table& table, const QStringList& keys, qsizetype mostRows, std::optional<qint64> total) {
    const QList<qsizetype> shown = table.order.mid(0, mostRows);
    QList<QStringList> cells(shown.size() + 1);
    for (const QString& key : keys) {
        const auto& column = *std::ranges::find(table.columns, key, &items::Column<qsizetype>::key);
        cells.first().append(column.title);
        for (qsizetype line = 0; line < shown.size(); ++line) {
            cells[line + 1].append(items::cellText(column, shown[line], Zone::Local));
        }
    }
    QStringList lines = {columnsText(cells, "  ")};
    if (const qsizetype more = total.value_or(table.order.size()) - shown.size(); more > 0) {
        lines.append("  " + Tr::tr("… and %Ln more, which --json and the exports list.", nullptr, more));
    }
    return lines.join('\n');
}

QCommandLineOption exportOption(const QString& name, const QString& what) {
    return {name, Tr::tr("Write %1 as CSV, or as JSON to a .json file").arg(what), "FILE"};
}

void requireExportsApart(const Command& command, const Arguments& arguments, const QStringList& ownFiles) {
    QStringList earlier;
    for (const QCommandLineOption& option : command.options) {
        const QString name = option.names().last();
        if (option.valueName() != u"FILE" || !arguments.has(name)) {
            continue;
        }
        const QString path = arguments.text(name);
        if (path.isEmpty()) {
            throw wrongUsage(Tr::tr("--%1 takes the name of a file.").arg(name));
        }
        requireExportable(path, ownFiles);
        if (isSameFile(path, platform::standardOutputPath())) {
            throw wrongUsage(Tr::tr("--%1 names the file that the report goes to. Give each its own.").arg(name));
        }
        for (const QString& other : std::as_const(earlier)) {
            if (isSameFile(path, arguments.text(other))) {
                throw wrongUsage(Tr::tr("--%1 and --%2 name the same file. Give each its own.").arg(other, name));
            }
        }
        earlier.append(name);
    }
}

void exportIfAsked(const Arguments& arguments, const QString& option, const items::Table& table) {
    if (arguments.has(option)) {
        items::exportTable(table, arguments.text(option));
    }
}

QJsonObject tracedEventJson(const TracedEvent& traced) {
    const bool known = traced.receipt || !traced.event.type.isEmpty();
    QJsonObject json{{"event_id", traced.event.id},
                     {"type", textOrNull(traced.event.type)},
                     {"created", known ? isoJson(traced.event.created) : QJsonValue()},
                     {"customer", textOrNull(traced.event.clues.customerId)},
                     {"reader_id", textOrNull(traced.readerId.text())},
                     {"email", textOrNull(traced.readerEmail)},
                     {"access", codeOf(traced.access)},
                     {"harmless_now", traced.mend != Mend::None},
                     {"resolved", traced.resolution.has_value()}};
    if (traced.receipt) {
        json["received_at"] = isoText(traced.receipt->receivedAt);
        json["outcome"] = codeOf(traced.receipt->outcome);
        json["reason"] = textOrNull(traced.receipt->reason);
    }
    return json;
}

} // namespace readerdesk::cli
