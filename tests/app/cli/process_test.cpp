#include "tests/support/runner.h"

#include <QProcess>
#include <QTcpServer>
#include <QTemporaryDir>

namespace readerdesk::testing {
namespace {

void startInHome(QProcess& process, const QTemporaryDir& home, const QStringList& arguments) {
    QProcessEnvironment environment;
    environment.insert("HOME", home.path());
    environment.insert("LC_ALL", "C.UTF-8");
    environment.insert("QT_QPA_PLATFORM", "offscreen");
    environment.insert("READERDESK_CONFIG", home.filePath("config.toml"));
    environment.insert("READERDESK_LOG", home.filePath("logs/readerdesk.log"));
    process.setProcessEnvironment(environment);
    process.start(QCoreApplication::applicationDirPath() + "/../bin/readerdesk", arguments);
}

} // namespace

class ProcessTest : public QObject {
    Q_OBJECT

private slots:
    void itEndsWithoutWaitingForAConnection_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<int>("status");
        QTest::addRow("a command") << QStringList{"why", "ada@example.test"} << 1;
        QTest::addRow("the window") << QStringList() << 0;
    }

    void itEndsWithoutWaitingForAConnection() {
        QFETCH(QStringList, arguments);
        QTcpServer silent;
        QVERIFY(silent.listen(QHostAddress::LocalHost));
        const QTemporaryDir home;
        QFile config(home.filePath("config.toml"));
        QVERIFY(config.open(QIODevice::WriteOnly));
        config.write("[database]\nstatement_timeout_seconds = 3600\nurl = 'host=127.0.0.1 connect_timeout=3600 port=" +
                     QByteArray::number(silent.serverPort()) + "'\n");
        config.close();

        QProcess process;
        startInHome(process, home, arguments);
        QVERIFY(silent.waitForNewConnection(120'000));
        process.terminate();
        QVERIFY(process.waitForFinished(120'000));
        QCOMPARE(process.exitStatus(), QProcess::NormalExit);
        QTEST(process.exitCode(), "status");
    }

    void openStartsOneWindowAndThenUsesIt() {
        QTcpServer silent;
        QVERIFY(silent.listen(QHostAddress::LocalHost));
        const QTemporaryDir home;
        QFile config(home.filePath("config.toml"));
        QVERIFY(config.open(QIODevice::WriteOnly));
        config.write("[database]\nurl = 'host=127.0.0.1 port=" + QByteArray::number(silent.serverPort()) + "'\n");
        config.close();

        const QStringList arguments{"open", "--json", "--", "readerdesk://reader/ada@example.test"};
        QProcess window;
        startInHome(window, home, arguments);
        QVERIFY(silent.waitForNewConnection(120'000));
        QProcess second;
        startInHome(second, home, arguments);
        QVERIFY(second.waitForFinished(120'000));
        QVERIFY(second.readAll().contains("running"));
        window.terminate();
        QVERIFY(window.waitForFinished(120'000));
        QVERIFY(window.readAll().contains("starting"));
        QCOMPARE(window.exitCode(), 0);
    }

    void onlyItsOwnerCanReadTheLog() {
        const QTemporaryDir home;
        QFile log(home.filePath("logs/readerdesk.log"));
        const QFile::Permissions others = QFile::ReadGroup | QFile::ReadOther;
        for (const char* which : {"a new log", "one that others could read"}) {
            QProcess process;
            startInHome(process, home, {"--version"});
            QVERIFY(process.waitForFinished(120'000));
            QVERIFY2(log.size() > 0 && !(log.permissions() & others), which);
            QVERIFY(log.setPermissions(log.permissions() | others));
        }
    }
};

READERDESK_TEST(ProcessTest)

} // namespace readerdesk::testing

#include "process_test.moc"
