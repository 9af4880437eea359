#include "app/cli/tables.h"

#include "models/items/table_export.h"

namespace readerdesk::cli {

QString tableText(const items::Table& table, const QStringList& keys, qsizetype mostRows) {
    const QList<qsizetype> shown = table.order.mid(0, mostRows);
    QStringList lines(shown.size() + 1, "");
    for (const QString& key : keys) {
        const auto& column = *std::ranges::find(table.columns, key, &items::Column<qsizetype>::key);
        QStringList cells = {column.title};
        for (const qsizetype row : shown) {
            cells.append(items::cellText(column, row, Zone::Local).simplified());
        }
        const qsizetype width = std::ranges::max(cells, {}, &QString::size).size();
        for (qsizetype line = 0; line < lines.size(); ++line) {
            lines[line] += "  " + (key == keys.last() ? cells[line] : cells[line].leftJustified(width));
        }
    }
    if (const qsizetype more = table.order.size() - shown.size(); more > 0) {
        lines.append("  " + counted(more, Tr::tr("… and %1 more, which --json and the exports list."),
                                    Tr::tr("… and %1 more, which --json and the exports list.")));
    }
    return lines.join('\n');
}

QCommandLineOption exportOption(const QString& name, const QString& what) {
    return {name, Tr::tr("Write %1 to FILE: JSON if its name ends in .json, and otherwise CSV.").arg(what), "FILE"};
}

void exportIfAsked(const Arguments& arguments, const QString& option, const items::Table& table) {
    if (arguments.has(option)) {
        items::exportTable(table, arguments.text(option));
    }
}

QJsonObject tracedEventJson(const TracedEvent& traced) {
    const auto orNull = [](const QString& text) { return text.isEmpty() ? QJsonValue() : QJsonValue(text); };
    const bool known = traced.receipt || !traced.event.type.isEmpty();
    QJsonObject json{{"event_id", traced.event.id},
                     {"type", orNull(traced.event.type)},
                     {"created", known ? isoJson(traced.event.created) : QJsonValue()},
                     {"customer", orNull(traced.event.clues.customerId)},
                     {"reader_id", orNull(traced.readerId)},
                     {"email", orNull(traced.readerEmail)},
                     {"access", codeOf(traced.access)},
                     {"harmless_now", traced.mend != Mend::None},
                     {"resolved", traced.resolution.has_value()}};
    if (traced.receipt) {
        json["received_at"] = isoText(traced.receipt->receivedAt);
        json["outcome"] = codeOf(traced.receipt->outcome);
        json["reason"] = orNull(traced.receipt->reason);
    }
    return json;
}

} // namespace readerdesk::cli
