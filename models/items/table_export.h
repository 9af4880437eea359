#pragma once

#include "models/core/files.h"
#include "models/items/table.h"

#include <QJsonArray>

namespace readerdesk::items {

/// One object a row.
QJsonArray toJson(const Table& table);

/// What is shown, with tabs between the cells, for pasting into a spreadsheet or a ticket.
QString toClipboardText(const Table& table, Zone zone);

/// Writes tables of the same columns, one after another, into one file, so that a long list need never be held whole.
/// JSON if `path` ends in .json, and otherwise CSV: RFC 4180 in UTF-8, headed by the columns' keys, with an apostrophe
/// before text that starts like a formula. All throw Failure `cannot_write`.
class TableExport {
public:
    explicit TableExport(const QString& path);

    /// Call it at least once, if only for the heading.
    void append(const Table& table);
    /// Until this returns, the old file stays whole.
    void commit();

private:
    FileWriter m_file;
    bool m_isJson;
    bool m_isBegun = false;
    qint64 m_rows = 0;
};

/// A TableExport of one table.
void exportTable(const Table& table, const QString& path);

} // namespace readerdesk::items
