#include "models/wording/times.h"
#include "tests/gui/console.h"

namespace readerdesk::testing {

class HealthPageTest : public QObject {
    Q_OBJECT

private slots:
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
        EVENTUALLY_SHOWS(console.page(), momentText(arrival, Zone::Local) + ", and billing accepted it");
        console.workspace().setZone(Zone::Utc);
        EVENTUALLY_SHOWS(console.page(), momentText(arrival, Zone::Utc) + " UTC, and billing accepted it");
        console.workspace().setZone(Zone::Local);
    }
};

READERDESK_TEST(HealthPageTest)

} // namespace readerdesk::testing

#include "health_page_test.moc"
