#include "app/cli/command_line.h"

#include "app/cli/help.h"

#include <QSet>
#include <algorithm>

namespace readerdesk::cli {

CommandLine::CommandLine(const QStringList& arguments) {
    // Options may come first, so all must be known to tell their values from the command's name. Where two commands
    // have an option of one name, the one that is mentioned says whether it takes a value.
    std::ranges::stable_partition(m_commands, [&](const Command& each) { return arguments.contains(each.name); });
    QSet<QString> known;
    for (const Command& each : std::as_const(m_commands)) {
        for (const QCommandLineOption& option : optionsOf(each)) {
            if (!known.contains(option.names().last())) {
                known.insert(option.names().last());
                m_parser.addOption(option);
            }
        }
    }
    m_isWellFormed = m_parser.parse(QStringList{"readerdesk"} + arguments);
}

bool CommandLine::opensWindow() const {
    const auto choosesSettings = [](const QString& name) { return name == u"config" || name == u"env"; };
    return m_isWellFormed && m_parser.positionalArguments().isEmpty() &&
           std::ranges::all_of(m_parser.optionNames(), choosesSettings);
}

Command CommandLine::command() const {
    Command named;
    if (const QStringList words = m_parser.positionalArguments(); !words.isEmpty()) {
        const auto found = std::ranges::find(m_commands, words.first(), &Command::name);
        if (found == m_commands.end()) {
            throw wrongUsage(
                Tr::tr("There is no command “%1”. “readerdesk --help” lists them.").arg(words.first().left(80)));
        }
        named = *found;
    }
    QStringList foreign = m_parser.optionNames();
    for (const QCommandLineOption& option : optionsOf(named)) {
        foreign.removeIf([&](const QString& name) { return option.names().contains(name); });
    }
    if (!m_isWellFormed || !foreign.isEmpty()) {
        throw wrongUsage(
            Tr::tr("%1 “%2” lists the options.")
                .arg(m_isWellFormed ? Tr::tr("Unknown option '%1'.").arg(foreign.first()) : m_parser.errorText(),
                     ("readerdesk " + named.name).trimmed() + " --help"));
    }
    return named;
}

} // namespace readerdesk::cli
