#include "tests/gui/console.h"

#include <QTabWidget>

namespace readerdesk::testing {

class OtherSitePagesTest : public QObject {
    Q_OBJECT

    static void lockOutPayers(sandbox::World& world, int count, sandbox::Fate fate) {
        for (int index = 0; index < count; ++index) {
            const sandbox::Subscription subscription = world.subscribe(world.reader(), 9 * sandbox::day);
            world.change(subscription, 2 * sandbox::day, {{"status", "past_due"}});
            world.change(subscription, (10 + index) * sandbox::minute, {{"status", "active"}}, fate);
        }
    }

private slots:
    void pagesThatASiteCannotFillSayWhyAndLeadOn() {
        Console console("cashier");
        lockOutPayers(console.world, 6, sandbox::Fate::Lost);
        console.open(Role::None);

        console.showPage("health");
        EVENTUALLY_SHOWS(console.page(), "Stripe has not delivered 6");
        QVERIFY(!console.get("healthWatchPing")->isEnabled());
        EVENTUALLY_SHOWS(console.page(), "The site keeps no record of Stripe's events");
        QVERIFY(!textIn(console.page()).contains("outbox", Qt::CaseInsensitive));
        console.screenshot("no-log-health");

        console.showPage("parked");
        auto* tabs = console.get<QTabWidget>("parkedTabs");
        tabs->setCurrentIndex(2);
        EVENTUALLY_SHOWS(console.page(), "What the site emits cannot be seen here");
        tabs->setCurrentIndex(0);
        EVENTUALLY_SHOWS(console.page(), "Parked events cannot be seen here");
        console.screenshot("no-log-parked");

        console.click("stateButton");
        EVENTUALLY_SHOWS(console.page(), "Did every event reach the site?");
        console.click("stateButton");
        EVENTUALLY_SHOWS(console.page(), "6 events were not delivered");
        EVENTUALLY_SHOWS(console.page(), "6 readers, 6 locked out now");
        console.screenshot("no-log-audit");
        tabs = console.get<QTabWidget>("auditTabs");
        tabs->setCurrentIndex(1);
        QCOMPARE(tabs->tabText(1), "Arrived without effect");
        EVENTUALLY_SHOWS(console.page(), "This cannot be seen here");
        console.screenshot("no-log-audit-effect");
    }

    void aQueueOfUnfinishedEventsIsListedWithoutAnOutbox() {
        Console console("pay");
        lockOutPayers(console.world, 2, sandbox::Fate::Raise);
        console.open(Role::None);
        console.showPage("parked");
        EVENTUALLY_SHOWS(console.page(), "2 of their readers are locked out now");
        console.clickRow("parkedRows", 0);
        QVERIFY(console.get("parkedRowsDetailText"));
        QVERIFY(!textIn(console.page()).contains("outbox", Qt::CaseInsensitive));
        console.screenshot("unfinished-parked");
    }
};

READERDESK_TEST(OtherSitePagesTest)

} // namespace readerdesk::testing

#include "other_site_pages_test.moc"
