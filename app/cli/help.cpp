#include "app/cli/help.h"

#include "app/cli/output.h"
#include "models/core/text.h"

namespace readerdesk::cli {
namespace {

QString optionsText(const Command& command) {
    QList<QStringList> rows;
    for (const QCommandLineOption& option : optionsOf(command)) {
        rows.append({("--" + option.names().last() + ' ' + option.valueName()).trimmed(), option.description()});
    }
    return Tr::tr("Options:") + '\n' + columnsText(rows, "  ");
}

} // namespace

QList<QCommandLineOption> optionsOf(const Command& command) {
    QList<QCommandLineOption> options = command.options;
    if (command.acts) {
        options += {{"yes", Tr::tr("Do it. Without this, the command only previews")},
                    {"reason", Tr::tr("Why, for the ledger: a ticket's number, say"), "TEXT"},
                    {"live", Tr::tr("Confirm that this is live mode")}};
    }
    options += {{"json", Tr::tr("Print one JSON object, for errors too")},
                {"config", Tr::tr("The configuration file"), "FILE"},
                {"env", Tr::tr("The environment in that file"), "NAME"},
                {QStringList{"h", "help"}, Tr::tr("Show this help")},
                {"version", Tr::tr("Show the version")}};
    return options;
}

QString generalHelp() {
    QList<QStringList> rows;
    for (const Command& command : allCommands()) {
        rows.append({(command.name + ' ' + command.operands).trimmed(), command.summary});
    }
    return QStringList{
        Tr::tr("Usage: readerdesk [COMMAND] [OPTIONS]"),
        Tr::tr("Says why a reader lost access, and repairs it. Without a command it opens the window."),
        Tr::tr("Commands:") + '\n' + columnsText(rows, "  "),
        optionsText({}),
        Tr::tr("QUERY is an email address, a Stripe id or link, the site's id, an invoice or receipt number, or a "
               "whole ticket.\nA name or a card's last four digits gives candidates.\n"
               "“readerdesk COMMAND --help” shows a command's own options."),
        Tr::tr("Exit status: 0 done, 1 could not be done, 2 wrong usage, 3 refused by a guard, 4 needs attention.")}
        .join("\n\n");
}

QString helpFor(const Command& command) {
    return QStringList{Tr::tr("Usage: readerdesk %1 [OPTIONS]").arg((command.name + ' ' + command.operands).trimmed()),
                       command.summary, optionsText(command)}
        .join("\n\n");
}

} // namespace readerdesk::cli
