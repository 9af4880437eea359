#include "app/cli/command_line.h"
#include "app/cli/run.h"
#include "app/interrupts.h"
#include "app/logging.h"
#include "models/core/parallel.h"
#include "models/core/platform.h"
#include "ui/shell/incoming_links.h"
#include "ui/shell/main_window.h"

#include <QApplication>
#include <cstdio>
#include <spdlog/spdlog.h>

using namespace readerdesk;

namespace {

/// Sets `query` if the command leaves it to a new window to look that up.
int runCommand(int& argc, char** argv, const cli::CommandLine& line, const std::stop_token& stop, QString& query) {
    const QCoreApplication application(argc, argv);
    const auto outDevice = platform::standardStream(stdout);
    const auto errDevice = platform::standardStream(stderr);
    QTextStream out(outDevice.get());
    QTextStream err(errDevice.get());
    const auto load = [&err](const QString& path, const QString& environment) {
        Keychain keychain;
        const LoadedConfiguration loaded = loadConfiguration(path, environment, keychain);
        if (!loaded.warning.isEmpty()) {
            err << loaded.warning << Qt::endl;
        }
        return loaded.configuration;
    };
    cli::Terminal terminal{&out, &err, platform::isTerminal(stderr), stop, platform::isTerminal(stdout)};
    terminal.wantWindow = [&query](const QString& wanted) { query = wanted; };
    return cli::run(line, terminal, load);
}

int showWindow(const QCommandLineParser& parser, const std::stop_token& stop, const QString& query) {
    Keychain keychain;
    ui::Workspace workspace;
    ui::Environments environments(workspace, keychain, parser.value("config"));
    ui::MainWindow window(workspace, environments);
    window.show();
    ui::IncomingLinks links(window, workspace, environments);
    environments.open(parser.value("env"));
    if (!query.isEmpty()) {
        workspace.openReader(query);
    }
    const std::stop_callback quit(
        stop, [] { QMetaObject::invokeMethod(qApp, [] { QApplication::exit(); }, Qt::QueuedConnection); });
    const int status = QApplication::exec();
    window.hide(); // Which saves its geometry, also after a signal
    return status;
}

int runWindow(char** argv, const cli::CommandLine& line, const std::stop_token& stop, const QString& query) {
    int argc = 1; // Qt would take a query for one of its own options, even after --
    const QApplication application(argc, argv);
    QApplication::setDesktopFileName("readerdesk");
    const int status = showWindow(line.parser(), stop, query);
    // Reads have been cancelled by now. A write that was sent has a few seconds to finish.
    waitForAllWork();
    return status;
}

} // namespace

int main(int argc, char** argv) {
    QCoreApplication::setOrganizationName("readerdesk");
    QCoreApplication::setApplicationName("readerdesk");
    QCoreApplication::setApplicationVersion(READERDESK_VERSION);
    platform::keepNewFilesPrivate();
    startLogging();
    spdlog::info("readerdesk {} started", READERDESK_VERSION);

    const cli::CommandLine line(platform::arguments(argc, argv));
    const std::stop_token stop = stopOnInterrupt();
    QString query;
    int status = line.opensWindow() ? 0 : runCommand(argc, argv, line, stop, query);
    if (line.opensWindow() || !query.isEmpty()) {
        status = runWindow(argv, line, stop, query);
    }
    spdlog::info("ended with status {}", status);
    // A call to a silent database may still be running, so the libraries that it uses are not torn down.
    std::fflush(nullptr);
    platform::exitAtOnce(status);
}
