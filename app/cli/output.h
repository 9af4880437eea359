#pragma once

#include "models/core/failure.h"
#include "models/domain/source/rows.h"

// Parts that several commands print.
namespace readerdesk::cli {

QString readerLine(const Reader& reader);

/// Lines of cells, with each column as wide as its widest cell.
QString columnsText(const QList<QStringList>& rows, const QString& indent = {});

/// Each sentence as a line of its own, after "Note: ".
QStringList noteLines(const QStringList& sentences);

/// The last line of a preview: how to go on, or why this login cannot.
QString previewLine(const std::optional<Failure>& blocked);

/// Without the control characters by which a payload's text could command a terminal.
QString printable(QString text);

QString accessLine(bool before, bool after);

} // namespace readerdesk::cli
