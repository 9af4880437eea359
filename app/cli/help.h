#pragma once

#include "app/cli/command.h"

namespace readerdesk::cli {

/// Its own, those for acting if it acts, and those that every command takes.
QList<QCommandLineOption> optionsOf(const Command& command);

QString generalHelp();
QString helpFor(const Command& command);

} // namespace readerdesk::cli
