#include "app/cli/run.h"
#include "tests/models/workflows/runs/runs.h"
#include "tests/support/channel.h"

#include <QJsonDocument>

namespace readerdesk::testing {

/// The commands around a run: their exit statuses, alerts, acknowledgements and exemptions.
class RunCommandsTest : public QObject {
    Q_OBJECT

    int command(Publisher& world, const QStringList& arguments, Role role = Role::Engineer) {
        Configuration configuration = world.configurationFor(world.login(role));
        m_said.clear();
        QTextStream out(&m_said);
        return cli::run(arguments, {&out, &out}, [&](const QString&, const QString&) { return configuration; });
    }

    int act(Publisher& world, const QStringList& arguments, Role role = Role::Engineer) {
        return command(world, arguments + QStringList{"--yes", "--reason", "ticket 4821"}, role);
    }

    static QString contentOf(const QString& path) {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    }

    QString m_said;

private slots:
    void anIncidentReachesTheExitStatusTheMetricsAndTheChannel() {
        Channel channel;
        Publisher world;
        const QString metrics = world.folder() + "/readerdesk.prom";
        world.configure = [&](Configuration& settings) {
            settings.reconcile = {.noticeRepairsPerHour = 2,
                                  .alertRepairsPerHour = 3,
                                  .metricsFile = metrics,
                                  .alertWebhook = channel.server.url() + "/hook"};
        };
        world.lapsed(Fate::Swallow);
        QCOMPARE(command(world, {"reconcile", "--all"}), 0);
        QVERIFY(!QFile::exists(metrics));
        QCOMPARE(act(world, {"reconcile", "--all"}), 0);
        QCOMPARE(channel.take(), "");
        QVERIFY(contentOf(metrics).contains("\nreaderdesk_alert 0\n"));

        world.lapsed(Fate::Lost);
        QCOMPARE(act(world, {"reconcile", "--recent"}), 0);
        QVERIFY(channel.take().startsWith("Readerdesk: 2 repairs in the last hour."));
        QCOMPARE(act(world, {"reconcile", "--recent"}), 0);
        QCOMPARE(channel.take(), "");

        world.lapsed(Fate::Lost);
        QCOMPARE(act(world, {"reconcile", "--recent"}), 4);
        const QString alert = channel.take();
        QVERIFY2(alert.contains("Incident: 3 repairs in the last hour. Commonest causes: event not delivered (2), "
                                "event had no effect (1). Last complete run over everyone:"),
                 qPrintable(alert));
        QVERIFY(!alert.contains('@') && !alert.contains(world.stripeKey()));
        QVERIFY(contentOf(metrics).contains("\nreaderdesk_alert 1\n"));
        QVERIFY(contentOf(metrics).contains("\nreaderdesk_repairs_last_hour_by_cause{cause=\"event_missing\"} 2\n"));
        QCOMPARE(command(world, {"runs"}, Role::Support), 4);
        QVERIFY(m_said.contains("Incident") && m_said.contains("3 checked, 1 changed, 0 held."));
    }

    void theMetricsStayReadableAndKeepTheLastCompleteRunWhileTheDatabaseIsDown() {
        Publisher world;
        const QString metrics = world.folder() + "/readerdesk.prom";
        const auto lastComplete = [&] {
            return QString(contentOf(metrics)).split('\n').filter("_seconds{scope=\"all\"} 1");
        };
        world.configure = [&](Configuration& settings) { settings.reconcile.metricsFile = metrics; };
        QCOMPARE(act(world, {"reconcile", "--all"}), 0);
        const QStringList before = lastComplete();
        QCOMPARE(before.size(), 1);
        world.configure = [&](Configuration& settings) {
            settings.reconcile.metricsFile = metrics;
            settings.database.url = world.cluster().url("absent");
        };
        for (const char* scope : {"--recent", "--all"}) {
            QCOMPARE(act(world, {"reconcile", scope}), 1);
            QCOMPARE(lastComplete(), before);
            QVERIFY(QFile::permissions(metrics).testFlag(QFile::ReadOther));
        }
    }

    void aFailedRunIsToldAndSoIsAnAlertThatFails() {
        Channel channel;
        Publisher world;
        world.login(Role::Engineer);
        Configuration broken{.reconcile = {.metricsFile = world.folder() + "/readerdesk.prom",
                                           .alertWebhook = channel.server.url() + "/secret"}};
        world.configure = [&](Configuration& settings) {
            settings.reconcile = broken.reconcile;
            settings.database.url = world.cluster().url("absent", "nobody");
        };
        QCOMPARE(act(world, {"reconcile", "--all"}), 1);
        QVERIFY(channel.take().contains("A reconciliation run stopped early. The database server refused this login."));
        QVERIFY(contentOf(broken.reconcile.metricsFile).contains("readerdesk_last_run_complete{scope=\"all\"} 0\n"));

        broken.reconcile.metricsFile = world.folder() + "/absent/readerdesk.prom";
        world.configure = [&](Configuration& settings) { settings.reconcile = broken.reconcile; };
        channel.status = 404;
        const sandbox::Lapse lapse = world.lapsed(Fate::Lost);
        QCOMPARE(act(world, {"reconcile", "--all"}), 4);
        QVERIFY(m_said.contains("Could not write") && m_said.contains("answered 404") && !m_said.contains("secret"));
        QCOMPARE(world.stored(lapse.subscription)->periodEnd, world.periodEnd(lapse.subscription));
    }

    void anAcknowledgementLastsAsLongAsItsHoldAndReason() {
        Publisher world;
        const sandbox::Subscription odd = world.subscribe(world.reader(), 2 * day, {.prices = {"price_new"}});
        QCOMPARE(act(world, {"acknowledge", odd.id}), 1);
        QCOMPARE(act(world, {"reconcile", "--all"}), 4);
        QCOMPARE(act(world, {"acknowledge", odd.id}, Role::Support), 3);
        QCOMPARE(command(world, {"acknowledge", odd.id}), 0);
        QCOMPARE(act(world, {"reconcile", "--all"}), 4);
        QCOMPARE(act(world, {"acknowledge", " https://dashboard.stripe.com/test/subscriptions/" + odd.id}), 0);
        QCOMPARE(act(world, {"reconcile", "--all"}), 0);
        QCOMPARE(act(world, {"reconcile", "--recent"}), 0);
        QCOMPARE(command(world, {"runs"}), 0);

        world.stripe().update(odd.id, {{"status", "paused"}});
        QCOMPARE(act(world, {"reconcile", "--all"}), 0);
        world.stripe().update(odd.id, {{"status", "active"}});
        QCOMPARE(act(world, {"reconcile", "--all"}), 4);
        QCOMPARE(act(world, {"acknowledge", odd.id}), 0);
        world.stripe().update(odd.id, {{"status", "on_ice"}});
        QCOMPARE(act(world, {"reconcile", "--all"}), 4);
    }

    void anExemptionKeepsAccessUntilItIsEnded() {
        Publisher world;
        const sandbox::Subscription free = canceledUnheard(world);
        const QString nextYear = QDate::currentDate().addYears(1).toString(Qt::ISODate);
        QCOMPARE(act(world, {"exempt", free.id, "--until", nextYear}, Role::Support), 3);
        QCOMPARE(act(world, {"exempt", "sub_1Unknown00000000", "--until", nextYear}), 1);
        QCOMPARE(act(world, {"exempt", free.id, "--until", nextYear}), 0);
        const workflows::RunReport report = runOver(world, RunScope::All);
        QCOMPARE(outline(report), "held:exempt");
        QVERIFY(!report.needsAttention() && report.affected.isEmpty());

        QCOMPARE(act(world, {"exempt", free.id, "--end"}), 0);
        QCOMPARE(outline(runOver(world, RunScope::Recent)), "revoke");
    }

    void aPreviewExportsTheAffectedReaders() {
        Publisher world;
        const sandbox::Lapse lapse = world.lapsed(Fate::Lost);
        const QString path = world.folder() + "/affected.csv";
        QCOMPARE(command(world, {"reconcile", "--all", "--export", path}, Role::None), 0);
        QVERIFY2(m_said.contains("1 reader has paid and is locked out."), qPrintable(m_said));
        QVERIFY(contentOf(path).contains("locked_out," + lapse.reader.email + ",event_missing,"));
    }

    void wrongUsageIsNamed() {
        Publisher world;
        for (const QString line :
             {"reconcile", "reconcile --all --recent", "reconcile a@example.test --all", "reconcile --all --yes",
              "reconcile a@example.test --max-changes 3", "reconcile --all --max-revocations -1",
              "reconcile --all --max-changes many", "exempt sub_1Abcdefghijklmn", "acknowledge",
              "exempt sub_1Abcdefghijklmn --until 2020-01-01", "exempt sub_1Abcdefghijklmn --until soon"}) {
            QVERIFY2(command(world, line.split(' '), Role::None) == 2, qPrintable(line + ": " + m_said));
        }
    }
};

READERDESK_TEST(RunCommandsTest)

} // namespace readerdesk::testing

#include "run_commands_test.moc"
