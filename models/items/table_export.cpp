#include "models/items/table_export.h"

#include "models/core/files.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace readerdesk::items {
namespace {

QString neverAFormula(const QString& text) {
    static const QRegularExpression formula(R"(^(?:[\t\r]|\s*[=+\-@\x{FF1D}\x{FF0B}\x{FF0D}\x{FF20}]))");
    return formula.match(text).hasMatch() ? '\'' + text : text;
}

QString quotedIfNeeded(QString text) {
    static const QRegularExpression special("[\",;\t\r\n]");
    return text.contains(special) ? '"' + text.replace('"', "\"\"") + '"' : text;
}

QString csvCell(const QJsonValue& value) {
    if (value.isArray() || value.isObject()) {
        return quotedIfNeeded(QJsonDocument::fromVariant(value.toVariant()).toJson(QJsonDocument::Compact));
    }
    return value.isString() ? quotedIfNeeded(neverAFormula(value.toString())) : value.toVariant().toString();
}

template <typename Cell>
QString joinedCells(const Table& table, QChar separator, Cell cell) {
    QStringList cells;
    for (const auto& column : table.columns) {
        cells.append(cell(column));
    }
    return cells.join(separator);
}

} // namespace

QByteArray toCsv(const Table& table) {
    QByteArray csv = joinedCells(table, ',', [](const auto& column) { return csvCell(column.key); }).toUtf8() + "\r\n";
    for (const qsizetype row : table.order) {
        csv += joinedCells(table, ',', [row](const auto& column) { return csvCell(cellValue(column, row)); }).toUtf8();
        csv += "\r\n";
    }
    return csv;
}

QJsonArray toJson(const Table& table) {
    QJsonArray rows;
    for (const qsizetype row : table.order) {
        QJsonObject object;
        for (const auto& column : table.columns) {
            object.insert(column.key, cellValue(column, row));
        }
        rows.append(object);
    }
    return rows;
}

QString toClipboardText(const Table& table, Zone zone) {
    QStringList lines;
    for (const qsizetype row : table.order) {
        lines.append(joinedCells(table, '\t', [row, zone](const auto& column) {
            const QString text = neverAFormula(cellText(column, row, zone).simplified());
            // A spreadsheet would take a leading quote off, and run what is inside.
            return text.startsWith('"') ? quotedIfNeeded(text) : text;
        }));
    }
    return lines.join('\n');
}

void exportTable(const Table& table, const QString& path) {
    // Without the byte order mark, Excel reads UTF-8 as the system's old code page.
    writeFile(path, path.endsWith(".json", Qt::CaseInsensitive) ? QJsonDocument(toJson(table)).toJson()
                                                                : "\xEF\xBB\xBF" + toCsv(table));
}

} // namespace readerdesk::items
