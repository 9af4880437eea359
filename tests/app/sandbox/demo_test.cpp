#include "app/sandbox/demo/demo.h"
#include "tests/support/runner.h"

#include <QCoreApplication>
#include <QJsonDocument>
#include <QProcess>

using namespace readerdesk::sandbox;

class DemoTest : public QObject {
    Q_OBJECT

private slots:
    void hasAHistoryAndAnOutageThatCanBeRecovered() {
        World world;
        const Demo demo = playDemo(world);
        const auto count = [&](const QString& rows) {
            return world.db().value("select count(*) from " + rows).toInt();
        };
        QVERIFY(count("customers") > 300);
        QCOMPARE(count("(select from customers group by lower(email) having count(*) > 1) shared"), 1);
        QCOMPARE(count("processor_webhooks where created_at > now()"), 0);
        QVERIFY(count("processor_webhooks where created_at > now() - interval '1 hour'") >= 5);

        QVERIFY(demo.outage.size() >= 30);
        QDateTime previous = demo.outage.first().created;
        for (const Event& event : demo.outage) {
            QVERIFY(std::exchange(previous, event.created).secsTo(event.created) < 900);
            QCOMPARE(world.outcome(event), "absent");
            world.deliver(event, world.justNow());
            QCOMPARE(world.outcome(event), "handled");
        }
    }

    void startsWithAQueueOfEscalations() {
        QProcess demo;
        demo.start(QCoreApplication::applicationDirPath() + "/../bin/readerdesk-sandbox", {"escalations", "--json"});
        QVERIFY(demo.waitForFinished(-1));
        QVERIFY2(demo.exitCode() == 4, demo.readAllStandardError());
        const QJsonDocument queue = QJsonDocument::fromJson(demo.readAllStandardOutput());
        QCOMPARE(queue["open"][0]["state"], "still_wrong");
        QVERIFY(queue["open"][0]["waited_seconds"].toInt() >= 20 * 3600);
        QCOMPARE(queue["open"][1]["state"], "fixed");
        QCOMPARE(queue["open"][2]["verdict_then"]["cause"], "no_account");
        QCOMPARE(queue["closed"].toArray().size(), 1);
    }

    void runsTheProductOnOtherSites_data() {
        QTest::addColumn<QString>("site");
        QTest::newRow("recognised") << "cashier";
        QTest::newRow("drafted") << "own-team";
    }

    void runsTheProductOnOtherSites() {
        QFETCH(QString, site);
        QProcess demo;
        demo.start(QCoreApplication::applicationDirPath() + "/../bin/readerdesk-sandbox",
                   {"--site", site, "why", "lost.payment@example.test", "--json"});
        QVERIFY(demo.waitForFinished(-1));
        QVERIFY2(demo.exitCode() == 0, demo.readAllStandardError());
        const QJsonObject why = QJsonDocument::fromJson(demo.readAllStandardOutput()).object();
        QCOMPARE(why["has_access"], false);
        QCOMPARE(why["cause"], "event_missing");
    }
};

READERDESK_TEST(DemoTest)
#include "demo_test.moc"
