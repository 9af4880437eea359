#include "app/sandbox/bulk.h"
#include "tests/gui/page_steps.h"
#include "ui/audit/heat_map.h"
#include "ui/widgets/table_view.h"

#include <QCheckBox>
#include <QComboBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTabWidget>

namespace readerdesk::testing {

class PipelinePagesTest : public QObject {
    Q_OBJECT

    using Fate = sandbox::Fate;

    /// Six renewals lost in an outage two days ago, and a payment lost on its own yesterday.
    static QList<sandbox::Subscription> playOutage(sandbox::World& world) {
        QList<sandbox::Subscription> lapsed;
        for (int index = 0; index < 6; ++index) {
            lapsed.append(
                world.subscribe(world.reader(), sandbox::month + 2 * sandbox::day + index * 4 * sandbox::minute));
            world.turnPeriod(lapsed.last(), Fate::Lost);
        }
        world.invoice(world.subscribe(world.reader(), 3 * sandbox::day), 20 * sandbox::hour, Fate::Lost);
        return lapsed;
    }

private slots:
    void aClustersEventsAreRecoveredAndTheNextAuditShowsThemGone() {
        Console console;
        const QList<sandbox::Subscription> lapsed = playOutage(console.world);
        console.open(Role::Engineer);
        console.showPage("audit");
        QVERIFY(console.world.stripe().requests("/v1/events").isEmpty());
        const QAbstractItemModel* misses = testedModel(console, "missingEvents");
        console.click("stateButton");
        EVENTUALLY_SHOWS(console.page(), "7 events never reached the site");
        EVENTUALLY_SHOWS(console.page(), "A cluster: 6 events");

        auto* map = console.get<ui::HeatMap>("missingEventsMap");
        QTest::mouseClick(map, Qt::LeftButton, {}, map->clusterRect(map->clusters().first()).center().toPoint());
        EVENTUALLY(misses->rowCount() == 6);
        EVENTUALLY_SHOWS(console.page(), "6 readers, 6 locked out now");
        console.screenshot("audit-cluster");
        console.click("missingEventsSelectAll");
        console.click("missingEventsResend");
        confirm(console);
        EVENTUALLY_SHOWS(Console::dialog(), "The site applied all 6 events");
        console.click("close");

        EVENTUALLY_SHOWS(console.page(), "1 event never reached the site");
        QVERIFY(map->clusters().isEmpty());
        for (const sandbox::Subscription& subscription : lapsed) {
            QCOMPARE(console.world.stored(subscription)->periodEnd, console.world.periodEnd(subscription));
        }
    }

    void theHeatMapWorksByClickAndByKeyboardWithoutSetup() {
        Console console;
        playOutage(console.world);
        console.open(Role::None);
        console.showPage("audit");
        console.click("auditRun");
        auto* map = console.get<ui::HeatMap>("missingEventsMap");
        const QAbstractItemModel* misses = testedModel(console, "missingEvents");
        const int column = map->grid().columnOf(fromUnix(console.world.unixTime(20 * sandbox::hour)));
        QTest::mouseClick(map, Qt::LeftButton, {}, map->cellRect(1, column).center().toPoint() + QPoint(5, 0));
        QCOMPARE(map->slice().types, QStringList{"invoice.paid"});
        EVENTUALLY(misses->rowCount() == 1);
        console.click("missingEventsSelectAll");
        QVERIFY(!console.get("missingEventsResend")->isEnabled());
        QVERIFY(console.get("missingEventsResend")->toolTip().contains("not set up"));

        map->setFocus();
        QTest::keyClick(map, Qt::Key_C);
        EVENTUALLY(misses->rowCount() == 6);
        QTest::keyClick(map, Qt::Key_Escape);
        EVENTUALLY(misses->rowCount() == 7);
        QTest::keyClick(map, Qt::Key_Right);
        QVERIFY(
            map->slice().range->contains(fromUnix(console.world.unixTime(2 * sandbox::day + 20 * sandbox::minute))));
    }

    void anAuditCanBeCancelledAndIsNeverCleanWhenItFails() {
        Console console;
        console.world.stripe().inject({.kind = sandbox::Fault::Hang, .path = "/v1/events"});
        console.open(Role::None);
        console.showPage("audit");
        console.screenshot("audit-first");
        console.click("auditRun");
        EVENTUALLY_SHOWS(console.page(), "Auditing");
        console.click("stateButton");
        EVENTUALLY_SHOWS(console.page(), "Cancelled");

        console.world.stripe().clearFaults();
        console.world.stripe().inject({.path = "/v1/events", .shouldRetry = false});
        console.click("stateButton");
        EVENTUALLY_SHOWS(console.page(), "That did not work");
        console.world.stripe().clearFaults();
        console.click("stateButton");
        EVENTUALLY_SHOWS(console.page(), "Stripe made no events");
        console.screenshot("audit-empty");
    }

    void healthEndsInOneStateAndLeadsToTheAudit() {
        Console console;
        sandbox::World& world = console.world;
        const sandbox::Subscription subscription = world.subscribe(world.reader(), 5 * sandbox::day);
        console.open(Role::None);
        console.showPage("health");
        testedModel(console, "healthChecks");
        EVENTUALLY_SHOWS(console.page(), "A quiet hour");

        world.billing().setMode(sandbox::BillingMode::Refusing);
        world.invoice(subscription, 20 * sandbox::minute);
        console.click("healthCheck");
        EVENTUALLY_SHOWS(console.page(), "Inferred: The site refuses them");
        EVENTUALLY_SHOWS(console.page(), "STRIPE_WEBHOOK_SECRETS");
        console.screenshot("health-refusing");
        console.click("healthAudit");
        EVENTUALLY_SHOWS(console.page(), "1 event never reached the site");
        QCOMPARE(console.get<QComboBox>("auditRange")->currentText(), "Last 24 hours");
    }
};

READERDESK_TEST(PipelinePagesTest)

} // namespace readerdesk::testing

#include "pipeline_pages_test.moc"
