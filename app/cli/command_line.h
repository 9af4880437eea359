#pragma once

#include "app/cli/command.h"

namespace readerdesk::cli {

/// The program's arguments, parsed once. Making one needs no application object, and never throws.
class CommandLine {
public:
    /// Without the program's name.
    explicit CommandLine(const QStringList& arguments);

    /// True if they hold at most --config and --env.
    bool opensWindow() const;
    /// The command that they name, or one without a name. Throws wrongUsage() at an unknown command or option.
    Command command() const;
    const QCommandLineParser& parser() const { return m_parser; }

private:
    QCommandLineParser m_parser;
    QList<Command> m_commands = allCommands();
    bool m_isWellFormed = false;
};

} // namespace readerdesk::cli
