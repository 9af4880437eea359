#include "app/cli/run.h"
#include "app/interrupts.h"
#include "app/logging.h"
#include "models/core/parallel.h"
#include "ui/shell/main_window.h"

#include <QApplication>
#include <QCommandLineParser>
#include <cstdio>
#include <cstdlib>
#include <spdlog/spdlog.h>
#include <unistd.h>

using namespace readerdesk;

namespace {

int runCommand(int& argc, char** argv, const std::stop_token& stop) {
    const QCoreApplication application(argc, argv);
    QTextStream out(stdout);
    QTextStream err(stderr);
    const auto load = [&err](const QString& path, const QString& environment) {
        Keychain keychain;
        const LoadedConfiguration loaded = loadConfiguration(path, environment, keychain);
        if (!loaded.warning.isEmpty()) {
            err << loaded.warning << Qt::endl;
        }
        return loaded.configuration;
    };
    return cli::run(QCoreApplication::arguments().mid(1), {&out, &err, isatty(fileno(stderr)) != 0, stop}, load);
}

int showWindow(const std::stop_token& stop) {
    QCommandLineParser parser;
    parser.addOptions({{"config", {}, "file"}, {"env", {}, "name"}});
    parser.process(QApplication::arguments());

    Keychain keychain;
    ui::Workspace workspace;
    ui::Environments environments(workspace, keychain, parser.value("config"));
    ui::MainWindow window(workspace, environments);
    window.show();
    environments.open(parser.value("env"));
    const std::stop_callback quit(
        stop, [] { QMetaObject::invokeMethod(qApp, [] { QApplication::exit(); }, Qt::QueuedConnection); });
    const int status = QApplication::exec();
    window.hide(); // Which saves its geometry, also after a signal
    return status;
}

int runWindow(int& argc, char** argv, const std::stop_token& stop) {
    const QApplication application(argc, argv);
    QApplication::setDesktopFileName("readerdesk");
    const int status = showWindow(stop);
    // Reads have been cancelled by now. A write that was sent has a few seconds to finish.
    waitForAllWork();
    return status;
}

} // namespace

int main(int argc, char** argv) {
    QCoreApplication::setOrganizationName("readerdesk");
    QCoreApplication::setApplicationName("readerdesk");
    QCoreApplication::setApplicationVersion(READERDESK_VERSION);
    startLogging();
    spdlog::info("readerdesk {} started", READERDESK_VERSION);

    const auto run = cli::wantsCommandLine(QStringList(argv + 1, argv + argc)) ? runCommand : runWindow;
    const int status = run(argc, argv, stopOnInterrupt());
    spdlog::info("ended with status {}", status);
    // A call to a silent database may still be running, so the libraries that it uses are not torn down.
    std::fflush(nullptr);
    std::_Exit(status);
}
