// keep_secret CONFIG KEY: puts a Stripe key in the system's keychain, as the settings dialog does.

#include "models/core/platform.h"
#include "models/settings/keychain.h"

#include <QCoreApplication>
#include <QDebug>

using namespace readerdesk;

int main(int argc, char** argv) {
    QCoreApplication application(argc, argv);
    const QStringList given = platform::arguments(argc, argv);
    const ConfigFile file = ConfigFile::read(ConfigFile::locate(given.value(0)));
    const QString entry = file.keychainEntry(file.configuration({}).environment);
    Keychain().write(entry, {{Secret::StripeKey, given.value(1)}}, &application, [](const QString& problem) {
        qInfo().noquote() << problem;
        QCoreApplication::exit(problem.isEmpty() ? 0 : 1);
    });
    return QCoreApplication::exec();
}
