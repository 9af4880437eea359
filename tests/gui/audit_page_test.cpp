#include "tests/gui/page_steps.h"
#include "ui/audit/heat_map.h"
#include "ui/widgets/table_view.h"

#include <QFile>
#include <QTabWidget>

namespace readerdesk::testing {

class AuditPageTest : public QObject {
    Q_OBJECT

    /// Six renewals lost two days ago, a minute apart.
    static QList<sandbox::Lapse> outage(sandbox::World& world) {
        QList<sandbox::Lapse> lapses;
        for (int index = 0; index < 6; ++index) {
            const sandbox::Reader reader = world.reader();
            const sandbox::Subscription subscription =
                world.subscribe(reader, sandbox::month + 2 * sandbox::day - index * sandbox::minute);
            lapses.append({reader, subscription, world.turnPeriod(subscription, sandbox::Fate::Lost)});
        }
        return lapses;
    }

    static void audit(Console& console, Role role) {
        console.open(role);
        console.showPage("audit");
        console.click("auditRun");
    }

private slots:
    void aRecoveredOutageShowsAsLateAndAsAnIncident() {
        Console console;
        const QList<sandbox::Lapse> lapses = outage(console.world);
        for (const sandbox::Lapse& lapse : lapses) {
            console.world.deliver(lapse.event, sandbox::day);
        }
        audit(console, Role::None);
        EVENTUALLY_SHOWS(console.page(), "No event is missing, and 6 arrived late");
        QCOMPARE(console.get<ui::HeatMap>("lateEventsMap")->clusters().size(), 1);
        EVENTUALLY_SHOWS(console.page(), "23 hours");
        console.screenshot("audit-late");

        console.get<QTabWidget>("auditViews")->setCurrentIndex(1);
        EVENTUALLY_SHOWS(console.page(), "1 incident, which is mended");
        EVENTUALLY_SHOWS(console.page(), "Mended: the event arrived");
        QFile file(console.world.folder() + "/sorry.csv");
        console.get<ui::TableView>("incidentReaders")->exportTo(file.fileName());
        EVENTUALLY(file.exists());
        QVERIFY(file.open(QIODevice::ReadOnly));
        QCOMPARE(file.readAll().count("event_arrived"), 6);

        console.clickRow("incidentReaders", 0);
        console.click("incidentReadersOpen");
        EVENTUALLY(console.page()->objectName() == "readerPage");
        EVENTUALLY_SHOWS(console.page(), lapses.first().reader.email);
    }

    void aRememberedIncidentShowsWithoutAskingStripeAndLeadsToItsEvents() {
        Console console;
        console.world.deliver(outage(console.world).first().event, sandbox::day);
        console.run(Role::Engineer, {"audit", "--hours", "168"});
        console.world.stripe().clearRequests();
        console.open(Role::Support);
        console.showPage("audit");
        console.get<QTabWidget>("auditViews")->setCurrentIndex(1);
        EVENTUALLY_SHOWS(console.page(), "5 readers are still locked out");
        QVERIFY(console.world.stripe().requests("/v1/events").isEmpty());
        console.screenshot("audit-incidents");
        console.click("incidentsAudit");
        EVENTUALLY_SHOWS(console.page(), "5 events never reached the site");
    }

    void withoutAnAuditNoIncidentIsRuledOut() {
        Console console;
        console.open(Role::Engineer);
        console.showPage("audit");
        console.get<QTabWidget>("auditViews")->setCurrentIndex(1);
        EVENTUALLY_SHOWS(console.page(), "none has run yet");
    }

    void theSelectionAndTheSliceOutliveAnAction() {
        Console console;
        outage(console.world);
        console.world.invoice(console.world.subscribe(console.world.reader(), 3 * sandbox::day), 20 * sandbox::hour,
                              sandbox::Fate::Lost);
        audit(console, Role::Engineer);
        auto* map = console.get<ui::HeatMap>("missingEventsMap");
        auto* table = console.get<ui::TableView>("missingEvents");
        QTest::keyClick(map, Qt::Key_C);
        EVENTUALLY(table->model()->rowCount() == 6);
        QVERIFY(!console.get("missingEventsResolve")->isEnabled());

        console.clickRow("missingEvents", 2);
        console.click("missingEventsReconcile");
        confirm(console);
        EVENTUALLY_SHOWS(console.page(), "Harmless: repaired");
        console.click("close");
        QCOMPARE(table->model()->rowCount(), 6);
        QCOMPARE(table->selectedRows(), QList<int>{2});

        console.get<QTabWidget>("auditTabs")->setCurrentIndex(3);
        QCOMPARE(console.get<QTabWidget>("auditTabs")->tabText(3), "Not emitted (1)");
        EVENTUALLY_SHOWS(console.page(), "Not heard");
        console.clickRow("notEmitted", 0);
        console.screenshot("audit-not-emitted");
        console.click("notEmittedResolve");
        confirm(console);
        EVENTUALLY_SHOWS(Console::dialog(), "Resolved 1 event");
        console.click("close");
        EVENTUALLY(!textIn(console.page()).contains("Not heard"));
    }
};

READERDESK_TEST(AuditPageTest)

} // namespace readerdesk::testing

#include "audit_page_test.moc"
