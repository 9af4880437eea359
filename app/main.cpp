#include "app/cli/run.h"
#include "app/interrupts.h"
#include "app/logging.h"
#include "models/settings/keychain.h"

#include <QCoreApplication>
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

} // namespace

int main(int argc, char** argv) {
    QCoreApplication::setOrganizationName("readerdesk");
    QCoreApplication::setApplicationName("readerdesk");
    QCoreApplication::setApplicationVersion(READERDESK_VERSION);
    startLogging();
    spdlog::info("readerdesk {} started", READERDESK_VERSION);

    const Interrupts interrupts;
    const int status = runCommand(argc, argv, interrupts.token());
    spdlog::info("ended with status {}", status);
    return status;
}
