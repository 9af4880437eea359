#pragma once

#include <QObject>
#include <QTest>
#include <memory>

namespace readerdesk::testing {

using TestFactory = std::unique_ptr<QObject> (*)();

bool registerTest(const char* file, TestFactory factory);

/// Runs the test of the file named by the first argument, or all of them. Qt Test gets the other arguments.
int runTests(QStringList arguments);

} // namespace readerdesk::testing

/// Makes a Qt Test class runnable under its file's name. Many share one executable, which keeps the build short.
#define READERDESK_TEST(Class)                                                                                         \
    const bool registered##Class =                                                                                     \
        ::readerdesk::testing::registerTest(__FILE__, [] { return std::unique_ptr<QObject>(new (Class)); });
