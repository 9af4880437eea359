#pragma once

#include "app/cli/command.h"
#include "models/domain/pipeline/traced_event.h"
#include "models/items/table.h"

// What the commands that list events share.
namespace readerdesk::cli {

/// In aligned columns, for a terminal: those of `keys`, and at most `mostRows` rows. `total` is for a table
/// that holds only the first of a longer list.
QString tableText(const items::Table& table, const QStringList& keys, qsizetype mostRows,
                  std::optional<qint64> total = {});

/// An option that names a file for one table. `what` is for the help: "the misses".
QCommandLineOption exportOption(const QString& name, const QString& what);
/// Throws wrongUsage() if a FILE option of the command names what an export must not replace, or another's file.
void requireExportsApart(const Command& command, const Arguments& arguments, const QStringList& ownFiles);
void exportIfAsked(const Arguments& arguments, const QString& option, const items::Table& table);

QJsonObject tracedEventJson(const TracedEvent& traced);

} // namespace readerdesk::cli
