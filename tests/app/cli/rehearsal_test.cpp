#include "app/cli/run.h"
#include "app/sandbox/demo/demo.h"
#include "tests/support/publisher.h"
#include "tests/support/runner.h"

#include <QJsonDocument>

namespace readerdesk::testing {

class RehearsalTest : public QObject {
    Q_OBJECT

    static QJsonObject health(Publisher& world) {
        QString text;
        QTextStream out(&text);
        cli::run({"health", "--json"}, {&out, &out},
                 [&](const QString&, const QString&) { return world.configurationFor(sandbox::Cluster::onlooker); });
        out.flush();
        return QJsonDocument::fromJson(text.toUtf8()).object();
    }

private slots:
    void theDemoStartsInEachStateAndIsMendedWhileItRuns_data() {
        QTest::addColumn<QString>("state");
        QTest::addColumn<QString>("pingInTrouble");
        QTest::addColumn<QString>("stateAfterResends");
        QTest::newRow("not delivering") << "not_delivering" << "did not reach" << "healthy";
        QTest::newRow("refusing") << "refusing" << "400" << "healthy";
        QTest::newRow("unconfigured") << "unconfigured" << "503" << "healthy";
        // Billing does not run a failed row again.
        QTest::newRow("not acting") << "not_acting" << "200" << "not_acting";
    }

    void theDemoStartsInEachStateAndIsMendedWhileItRuns() {
        using sandbox::Rehearsal;
        QFETCH(QString, state);
        QFETCH(QString, pingInTrouble);
        QFETCH(QString, stateAfterResends);
        Publisher world;
        sandbox::playDemo(world, sandbox::troublesByName()[state]);
        const Rehearsal rehearsal(world);
        QVERIFY(Rehearsal::tell(rehearsal.address(), "ping").contains(pingInTrouble));
        const QJsonObject broken = health(world);
        QCOMPARE(broken["state"], state);
        QVERIFY(broken["last_ping"]["outcome"] != "ignored");

        Rehearsal::tell(rehearsal.address(), "mend");
        QVERIFY(Rehearsal::tell(rehearsal.address(), "ping").contains("200"));
        const QList<QJsonObject> events = world.stripe().objects("event");
        for (auto event = events.rbegin(); event != events.rend(); ++event) {
            if (const QString id = event->value("id").toString();
                event->value("created").toInteger() > world.unixTime(2 * sandbox::hour)) {
                world.deliver({.id = id, .payload = world.stripe().payload(id)}, world.justNow());
            }
        }
        const QJsonObject mended = health(world);
        QCOMPARE(mended["last_ping"]["outcome"], "ignored");
        QCOMPARE(mended["state"], stateAfterResends);
    }

    void anUnknownOrderIsRefused() {
        sandbox::World world;
        const sandbox::Rehearsal rehearsal(world);
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, sandbox::Rehearsal::tell(rehearsal.address(), "break"));
    }
};

READERDESK_TEST(RehearsalTest)

} // namespace readerdesk::testing

#include "rehearsal_test.moc"
