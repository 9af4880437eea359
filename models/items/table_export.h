#pragma once

#include "models/items/table.h"

#include <QJsonArray>

namespace readerdesk::items {

/// RFC 4180 in UTF-8, headed by the columns' keys. Text that starts like a formula gets a leading apostrophe.
QByteArray toCsv(const Table& table);

/// One object a row.
QJsonArray toJson(const Table& table);

/// What is shown, with tabs between the cells, for pasting into a spreadsheet or a ticket.
QString toClipboardText(const Table& table, Zone zone);

/// JSON if `path` ends in .json, and otherwise CSV. Throws Failure `cannot_write`.
void exportTable(const Table& table, const QString& path);

} // namespace readerdesk::items
