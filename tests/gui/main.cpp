#include "tests/support/runner.h"

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    // Tests that run side by side must not share what the window remembers.
    const QTemporaryDir settings;
    QApplication::setOrganizationName("readerdesk");
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, settings.path());
    QApplication::setQuitOnLastWindowClosed(false);
    return readerdesk::testing::runTests(QApplication::arguments());
}
