#include "models/items/table_export.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <utility>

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

QByteArray csvHeading(const Table& table) {
    return joinedCells(table, ',', [](const auto& column) { return csvCell(column.key); }).toUtf8() + "\r\n";
}

QByteArray csvRow(const Table& table, qsizetype row) {
    return joinedCells(table, ',', [row](const auto& column) { return csvCell(cellValue(column, row)); }).toUtf8() +
           "\r\n";
}

QJsonObject jsonRow(const Table& table, qsizetype row) {
    QJsonObject object;
    for (const auto& column : table.columns) {
        object.insert(column.key, cellValue(column, row));
    }
    return object;
}

} // namespace

QJsonArray toJson(const Table& table) {
    QJsonArray rows;
    for (const qsizetype row : table.order) {
        rows.append(jsonRow(table, row));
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

TableExport::TableExport(const QString& path) : m_file(path), m_isJson(path.endsWith(".json", Qt::CaseInsensitive)) {
    // Without the byte order mark, Excel reads UTF-8 as the system's old code page.
    m_file.write(m_isJson ? "[" : "\xEF\xBB\xBF");
}

void TableExport::append(const Table& table) {
    if (!std::exchange(m_isBegun, true) && !m_isJson) {
        m_file.write(csvHeading(table));
    }
    for (const qsizetype row : table.order) {
        if (m_isJson) {
            m_file.write(m_rows++ == 0 ? "\n" : ",\n");
        }
        m_file.write(m_isJson ? QJsonDocument(jsonRow(table, row)).toJson(QJsonDocument::Compact) : csvRow(table, row));
    }
}

void TableExport::commit() {
    m_file.write(m_isJson ? "\n]\n" : "");
    m_file.commit();
}

void exportTable(const Table& table, const QString& path) {
    TableExport file(path);
    file.append(table);
    file.commit();
}

} // namespace readerdesk::items
