#include "models/wording/times.h"
#include "tests/gui/console.h"
#include "ui/widgets/table_view.h"

#include <QFile>
#include <QTabWidget>

namespace readerdesk::testing {

class HealthPageTest : public QObject {
    Q_OBJECT

    /// Six readers renew, a minute apart, from 20 minutes ago.
    static QList<sandbox::Lapse> renewalsUnderARotatedSecret(sandbox::World& world) {
        QList<sandbox::Lapse> lapses;
        for (int minutes = 20; minutes > 14; --minutes) {
            const sandbox::Reader reader = world.reader();
            const sandbox::Subscription subscription =
                world.subscribe(reader, sandbox::month + minutes * sandbox::minute);
            lapses.append({reader, subscription});
        }
        world.billing().setMode(sandbox::BillingMode::Refusing);
        for (sandbox::Lapse& lapse : lapses) {
            lapse.event = world.turnPeriod(lapse.subscription);
        }
        return lapses;
    }

private slots:
    void anEngineerRecoversFromARotatedSecret() {
        Console console;
        sandbox::World& world = console.world;
        const QList<sandbox::Lapse> lapses = renewalsUnderARotatedSecret(world);
        console.open(Role::Engineer);
        console.showPage("health");
        EVENTUALLY_SHOWS(console.page(), "The site seems to refuse Stripe's events");
        EVENTUALLY_SHOWS(console.page(), "the secret was rotated on one side");

        console.click("healthWatchPing");
        QCOMPARE(world.stripe().ping(), 400);
        EVENTUALLY_SHOWS(console.get("healthPingWatch"), "Watching for a ping");
        console.screenshot("health-watching");
        world.billing().setMode(sandbox::BillingMode::Up);
        QCOMPARE(world.stripe().ping(), 200);
        EVENTUALLY_SHOWS(console.get("healthPingWatch"), "the site accepted it");
        EVENTUALLY_SHOWS(console.page(), "A ping gets through, and the last hour's events are still missing");
        QVERIFY(!textIn(console.page()).contains("the secret was rotated"));
        console.screenshot("health-pinged");

        console.click("healthAudit");
        EVENTUALLY_SHOWS(console.page(), "A cluster: 6 events");
        console.click("missingEventsSelectAll");
        console.click("missingEventsResend");
        console.type("reason", "secret rotated");
        console.click("confirm");
        EVENTUALLY_SHOWS(Console::dialog(), "applied all 6 events");
        console.click("close");

        console.get<QTabWidget>("auditViews")->setCurrentIndex(1);
        EVENTUALLY_SHOWS(console.page(), "1 incident, which is mended");
        EVENTUALLY_SHOWS(console.page(), "Mended: the event arrived");
        QFile file(world.folder() + "/sorry.csv");
        console.get<ui::TableView>("incidentReaders")->exportTo(file.fileName());
        EVENTUALLY(file.exists());
        QVERIFY(file.open(QIODevice::ReadOnly));
        const QStringList lines = QString(file.readAll()).trimmed().split('\n');
        QCOMPARE(lines.size(), 1 + lapses.size());
        for (const sandbox::Lapse& lapse : lapses) {
            const QString line = lines.filter(lapse.reader.email).value(0);
            QVERIFY2(line.contains(isoText(fromDateTime(lapse.event.created))) && line.contains("event_arrived"),
                     qPrintable(line));
            QCOMPARE(world.stored(lapse.subscription)->periodEnd, world.periodEnd(lapse.subscription));
        }

        console.showPage("health");
        console.click("healthCheck");
        EVENTUALLY_SHOWS(console.page(), "The pipeline is healthy");
        console.screenshot("health-healthy");
    }

    void withoutTheEventsItShowsTheOtherChecks() {
        Console console;
        console.world.subscribe(console.world.reader(), 3 * sandbox::day, {.prices = {"price_winter"}});
        console.world.stripe().inject({.path = "/v1/events", .shouldRetry = false});
        console.open(Role::None);
        console.showPage("health");
        EVENTUALLY_SHOWS(console.page(), "Whether events arrive could not be checked");
        EVENTUALLY_SHOWS(console.page(), "No plan has price_winter");
        console.screenshot("health-unverified");
    }

    void aWatchCanBeStoppedAndAnOldPingDoesNotEndIt() {
        Console console;
        console.world.stripe().ping();
        console.open(Role::None);
        console.showPage("health");
        console.click("healthWatchPing");
        console.click("healthCheck");
        EVENTUALLY_SHOWS(console.page(), "A quiet hour");
        EVENTUALLY_SHOWS(console.get("healthPingWatch"), "Watching for a ping");
        QVERIFY(!console.get("healthWatchPing")->isEnabled());
        console.screenshot("health-quiet");
        console.click("noticeButton");
        EVENTUALLY(console.get("healthWatchPing")->isEnabled());
        QVERIFY(!textIn(console.page()).contains("Watching for a ping"));
    }

    void datesInsideSentencesFollowTheUtcSwitch() {
        Console console;
        console.world.stripe().ping();
        const Instant arrival =
            fromDateTime(console.world.db().value("select created_at from processor_webhooks").toDateTime());
        console.open(Role::None);
        console.showPage("health");
        EVENTUALLY_SHOWS(console.page(), momentText(arrival, Zone::Local) + ", and the site accepted it");
        console.workspace().setZone(Zone::Utc);
        EVENTUALLY_SHOWS(console.page(), momentText(arrival, Zone::Utc) + " UTC, and the site accepted it");
        console.workspace().setZone(Zone::Local);
    }
};

READERDESK_TEST(HealthPageTest)

} // namespace readerdesk::testing

#include "health_page_test.moc"
