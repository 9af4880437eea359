#include "app/sandbox/site/site.h"
#include "app/sandbox/world.h"
#include "tests/support/runner.h"

#include <QProcess>
#include <csignal>

using namespace readerdesk::sandbox;

class ClusterTest : public QObject {
    Q_OBJECT

    /// The SQLSTATE that the statement fails with, "refused" if there is no session, or "ok".
    static QString attempt(const QString& url, const QString& sql = "select 1") {
        try {
            Database(url).run(sql);
            return "ok";
        } catch (const SqlError& error) {
            return error.sqlState.isEmpty() ? "refused" : error.sqlState;
        }
    }

private slots:
    void loginsHaveTheirLimits() {
        World world;
        QCOMPARE(attempt(world.databaseUrl(), "select * from subscriptions"), "ok");
        QCOMPARE(attempt(world.databaseUrl(), "delete from subscriptions"), "42501");
        const QString url = world.databaseUrl(world.addLogin("agent", Cluster::onlooker, "right"));
        QCOMPARE(attempt(url + "?password=wrong"), "refused");
        QCOMPARE(attempt(url + "?password=right", "select * from plans"), "ok");
    }

    void valuesComeBackAsTheyWentIn() {
        Database database(Cluster::shared().url());
        const QDateTime time = QDateTime::fromMSecsSinceEpoch(1'772'937'000'250).toUTC();
        const QVariantMap row =
            database.row("select $1::timestamp a, $1::timestamptz b, ($2::text[])[2] c, $3::jsonb d, $4::int e",
                         {time, QStringList{"x", "\"y\\"}, QJsonObject{{"k", true}}, QVariant()});
        QCOMPARE(row,
                 QVariantMap(
                     {{"a", time}, {"b", time}, {"c", "\"y\\"}, {"d", QVariantMap{{"k", true}}}, {"e", QVariant()}}));
    }

    void restartsReplicatesAndLeavesNothing() {
        auto cluster = std::make_unique<Cluster>();
        const QString folder = cluster->folder();
        const QString url = cluster->url(cluster->createDatabase("billing", Site::named("billing").sql()));
        Database database(url);
        cluster->configure({{"work_mem", "7MB"}});
        cluster->restart();
        QCOMPARE(database.value("show work_mem"), "7MB");
        QCOMPARE(attempt(Cluster({.replicaOf = cluster.get()}).url("billing_1"), "delete from plans"), "25006");
        cluster.reset();
        QVERIFY(!QFile::exists(folder));
        QCOMPARE(attempt(url), "refused");
    }

    void programCleansUpHoweverItEnds_data() {
        QTest::addColumn<int>("number");
        QTest::newRow("Ctrl+C") << SIGINT;
        QTest::newRow("killed") << SIGKILL;
    }

    void programCleansUpHoweverItEnds() {
        QFETCH(int, number);
        QProcess sandbox;
        sandbox.start(QCoreApplication::applicationDirPath() + "/../bin/readerdesk-sandbox", {"--serve", "--no-setup"});
        QVERIFY2(sandbox.waitForReadyRead(300'000), sandbox.readAllStandardError());
        QFile config(QString(sandbox.readLine()).section('\'', 1, 1));
        QVERIFY(config.open(QIODevice::ReadOnly));
        const QString url = QString(config.readAll()).section('"', 1, 1);
        const QString folder = config.fileName().section('/', 0, -3);
        QCOMPARE(attempt(url), "ok");

        kill(pid_t(sandbox.processId()), number);
        QVERIFY(sandbox.waitForFinished(60'000));
        QTRY_VERIFY_WITH_TIMEOUT(!QFile::exists(folder), 60'000);
        QCOMPARE(attempt(url), "refused");
    }
};

READERDESK_TEST(ClusterTest)
#include "cluster_test.moc"
