#include "app/cli/command.h"
#include "models/net/open_windows.h"
#include "models/settings/config_file.h"
#include "models/wording/reader/parse_link.h"

#include <QFile>

namespace readerdesk::cli {
namespace {

/// Where there is no configuration to start a window on, any running one will do.
QString configOfWindowWanted(const Arguments& arguments) {
    const QString path = ConfigFile::locate(arguments.text("config"));
    return arguments.has("config") || QFile::exists(path) ? path : QString();
}

Answer runOpen(const Arguments& arguments) {
    const QString text = arguments.query();
    if (arguments.operands().size() > 1 && std::ranges::any_of(arguments.operands(), isDeskLink)) {
        throw wrongUsage(Tr::tr("A link stands alone, and nothing may come with it: readerdesk open -- LINK"));
    }
    const auto ask = [&](const QString& asked) {
        return net::askOpenWindows({asked, configOfWindowWanted(arguments), arguments.text("env")});
    };
    QString query;
    try {
        query = queryToOpen(text);
    } catch (const Failure&) {
        if (isDeskLink(text)) {
            ask(text.trimmed().left(maxLinkLength + 1)); // So that the window says why
        }
        throw;
    }
    const auto answer = [&](const char* window, const QString& words) {
        return Answer{{{"query", query}, {"window", window}}, words};
    };
    switch (ask(text)) {
    case net::OpenOutcome::Shown: return answer("running", Tr::tr("The running window is looking them up."));
    case net::OpenOutcome::Offered:
        return answer("busy", Tr::tr("A dialog is open in the window, which offers this reader once it is closed."));
    case net::OpenOutcome::NotTaken: break;
    }
    Answer starting = answer("starting", Tr::tr("Starting the window."));
    starting.windowQuery = query;
    return starting;
}

} // namespace

Command openCommand() {
    return {.name = "open",
            .operands = "QUERY",
            .summary = Tr::tr("Show a reader in the window, the running one if there is one. Also takes a link"),
            .runAlone = runOpen};
}

} // namespace readerdesk::cli
