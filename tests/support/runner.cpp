#include "tests/support/runner.h"

#include "models/core/failure.h"

#include <QFileInfo>
#include <QMap>
#include <QStandardPaths>

namespace readerdesk::testing {
namespace {

QMap<QString, TestFactory>& registry() {
    static QMap<QString, TestFactory> tests;
    return tests;
}

} // namespace

bool registerTest(const char* file, TestFactory factory) {
    registry().insert(QFileInfo(file).baseName(), factory);
    return true;
}

int runTests(QStringList arguments) try {
    QStandardPaths::setTestModeEnabled(true);
    const QStringList names = arguments.size() > 1 ? QStringList{arguments.takeAt(1)} : registry().keys();
    int failures = 0;
    for (const QString& name : names) {
        if (!registry().contains(name)) {
            qCritical() << "No test" << name << "among" << registry().keys();
            return 2;
        }
        failures += QTest::qExec(registry()[name]().get(), arguments);
    }
    return failures == 0 ? 0 : 1;
} catch (const Failure& failure) {
    qCritical().noquote() << "Thrown:" << failure.message;
    return 1;
}

} // namespace readerdesk::testing
