#include "tests/gui/console.h"
#include "ui/widgets/table_view.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QTabBar>
#include <QTabWidget>

namespace readerdesk::testing {

class ReconciliationPageTest : public QObject {
    Q_OBJECT

    using Fate = sandbox::Fate;

    static QAbstractItemModel* checkedModel(const Console& console, const QString& table) {
        QAbstractItemModel* model = console.find<ui::TableView>(table)->model();
        new QAbstractItemModelTester(model, model);
        return model;
    }

    static void clickTab(const Console& console, int index) {
        QTabBar* bar = console.get<QTabWidget>("reconciliationTabs")->tabBar();
        QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(index).center());
    }

    static void selectAllIn(const Console& console, const QString& table) {
        console.clickRow(table, 0);
        QTest::keyClick(console.get(table), Qt::Key_A, Qt::ControlModifier);
    }

    static void approve(const Console& console) {
        console.type("reason", "incident 77");
        console.click("confirm");
    }

    static void runEveryone(Console& console, const QStringList& options = {}) {
        console.run(Role::Engineer, QStringList{"reconcile", "--all", "--yes", "--reason", "nightly"} + options);
    }

    static sandbox::Subscription unpaidAccess(sandbox::World& world) {
        const sandbox::Subscription subscription = world.subscribe(world.reader(), 20 * sandbox::day);
        world.cancel(subscription, sandbox::day, Fate::Lost);
        return subscription;
    }

private slots:
    void aRunFromTheWindowRevokesNoMoreThanItsPreviewShowed() {
        Console console;
        const auto lapse = console.world.lapsed(Fate::Lost);
        console.open(Role::Engineer);
        console.showPage("reconciliation");
        clickTab(console, 2);
        QVERIFY(!console.get("runNow")->isEnabled());
        console.click("checkAll");
        console.click("runNow");
        EVENTUALLY_SHOWS(console.get("runDialog"), "found 1 change, of which 0 would take access away");
        const sandbox::Subscription unseen = unpaidAccess(console.world);
        approve(console);
        EVENTUALLY_SHOWS(console.get("runDialog"), "The run changed 1 subscription and held 1.");
        QCOMPARE(console.world.stored(lapse.subscription)->periodEnd, console.world.periodEnd(lapse.subscription));
        QCOMPARE(console.world.stored(unseen)->status, "active");
    }

    void aRunFromTheWindowSkipsWhatIsLeftOut() {
        Console console;
        const sandbox::Subscription unpaid = unpaidAccess(console.world);
        console.world.lapsed(Fate::Lost);
        console.world.lapsed(Fate::Lost);
        console.open(Role::Engineer);
        console.showPage("reconciliation");
        clickTab(console, 2);
        console.click("checkAll");
        console.click("runNow");
        EVENTUALLY_SHOWS(Console::dialog(), "found 3 changes, of which 1 would take access away");
        console.get<QAbstractButton>("restorationsOnly")->click();
        console.clickRow("proposedChanges", 0);
        console.click("leaveOut");
        EVENTUALLY_SHOWS(Console::dialog(), "found 1 change, of which 0 would take access away");
        QVERIFY(textIn(Console::dialog()).contains("2 left out"));
        console.screenshot("run-now");
        approve(console);
        EVENTUALLY_SHOWS(Console::dialog(), "The run changed 1 subscription and held 0.");
        QCOMPARE(console.world.stored(unpaid)->status, "active");
    }

    void anIncidentShowsFromStartUpAndLeadsToTheRunsChangesByCause() {
        Console console;
        runEveryone(console);
        for (const Fate fate : {Fate::Swallow, Fate::Lost, Fate::Lost}) {
            console.world.lapsed(fate);
        }
        runEveryone(console);
        console.open(Role::Support, {.after = "[reconcile]\nalert_repairs_per_hour = 3"});
        QWidget* banner = console.get("repairsBanner");
        EVENTUALLY_SHOWS(banner, "Incident: 3 repairs in the last hour. Commonest causes: event not delivered (2)");
        QTest::mouseClick(banner->findChild<QWidget*>("noticeButton"), Qt::LeftButton);

        EVENTUALLY_SHOWS(console.page(), "3 changes: event not delivered (2), event had no effect (1).");
        QVERIFY(textIn(console.page()).contains("Last complete run over everyone:"));
        QVERIFY(console.get("repairsPlot")->accessibleDescription().startsWith("Most: "));
        QCOMPARE(checkedModel(console, "runs")->rowCount(), 2);
        QCOMPARE(checkedModel(console, "runChanges")->index(0, 0).data().toString(), "Event not delivered");
        console.screenshot("reconciliation-runs");
        console.clickRow("runs", 1);
        EVENTUALLY_SHOWS(console.page(), "This run changed nothing");
        console.clickRow("runs", 0);
        console.clickRow("runChanges", 0);
        console.click("runChangesOpen");
        EVENTUALLY(console.page()->objectName() == u"readerPage");
    }

    void heldRevocationsAreReviewedAndApplied() {
        Console console;
        const QList<sandbox::Subscription> ended = {unpaidAccess(console.world), unpaidAccess(console.world)};
        runEveryone(console, {"--max-revocations", "1"});
        console.open(Role::Engineer);
        QWidget* banner = console.get("repairsBanner");
        EVENTUALLY_SHOWS(banner, "2 held subscriptions wait for an engineer: too many revocations (2).");
        QTest::mouseClick(banner->findChild<QWidget*>("noticeButton"), Qt::LeftButton);
        console.clickRow("held", 0);
        QCOMPARE(checkedModel(console, "held")->rowCount(), 2);
        EVENTUALLY_SHOWS(console.page(), "The run found more revocations than its limit of 1");
        console.screenshot("reconciliation-held");

        selectAllIn(console, "held");
        console.click("heldApply");
        approve(console);
        EVENTUALLY_SHOWS(console.page(), "Nothing is held");
        EVENTUALLY(!banner->isVisible());
        for (const sandbox::Subscription& subscription : ended) {
            QCOMPARE(console.world.stored(subscription)->status, "canceled");
        }
    }

    void aBatchNeverRevivesWhatStaffCanceled() {
        Console console;
        const sandbox::Subscription banned = console.world.subscribe(console.world.reader(), 10 * sandbox::day);
        console.world.db().run("update subscriptions set status = 'canceled'");
        const sandbox::Subscription lapsed = console.world.lapsed(Fate::Lost).subscription;
        console.open(Role::Engineer);
        console.showPage("reconciliation");
        clickTab(console, 2);
        console.click("checkAll");
        selectAllIn(console, "affected");
        console.click("affectedRepair");
        EVENTUALLY_SHOWS(console.page(), "2 readers have paid and are locked out.");
        approve(console);
        EVENTUALLY_SHOWS(console.page(), "Something has been changed since this check.");
        QCOMPARE(console.world.stored(lapsed)->periodEnd, console.world.periodEnd(lapsed));
        QCOMPARE(console.world.stored(banned)->status, "canceled");
    }

    void aHoldIsAcknowledgedOrExemptedAndTheExemptionEnded() {
        Console console;
        console.world.subscribe(console.world.reader(), sandbox::day, {.prices = {"price_new"}});
        runEveryone(console);
        console.open(Role::Engineer);
        console.showPage("reconciliation");
        clickTab(console, 1);
        console.clickRow("held", 0);
        console.click("heldAcknowledge");
        approve(console);
        EVENTUALLY_SHOWS(console.page(), "All of these are fixed, acknowledged or exempt.");
        console.click("close");

        console.clickRow("held", 0);
        EVENTUALLY_SHOWS(console.page(), "incident 77");
        console.click("heldExempt");
        approve(console);
        EVENTUALLY_SHOWS(Console::dialog(),
                         "Exempt until " + QLocale::c().toString(QDate::currentDate().addMonths(1), "d MMM"));
        console.click("close");
        clickTab(console, 3);
        console.clickRow("exemptions", 0);
        QCOMPARE(checkedModel(console, "exemptions")->rowCount(), 1);
        console.click("exemptionsEnd");
        approve(console);
        EVENTUALLY_SHOWS(console.page(), "Nothing is exempt");
    }

    void affectedReadersAreFoundAndRepaired() {
        Console console;
        const sandbox::Lapse lapse = console.world.lapsed(Fate::Lost);
        const sandbox::Subscription ended = unpaidAccess(console.world);
        console.open(Role::Support);
        console.world.stripe().clearRequests();
        console.showPage("reconciliation");
        EVENTUALLY_SHOWS(console.page(), "No run yet");
        clickTab(console, 2);
        QVERIFY(console.world.stripe().requests().isEmpty());
        const QAbstractItemModel* affected = checkedModel(console, "affected");
        console.click("checkAll");
        EVENTUALLY_SHOWS(console.page(), "1 reader has paid and is locked out. 1 has access without paying.");
        console.screenshot("reconciliation-affected");

        selectAllIn(console, "affected");
        QVERIFY(console.get("affectedRepair")->toolTip().contains("readerdesk_engineer"));
        console.clickRow("affected", 0);
        console.click("affectedRepair");
        approve(console);
        EVENTUALLY_SHOWS(console.page(), "Something has been changed since this check.");
        console.click("close");
        QCOMPARE(console.world.stored(lapse.subscription)->periodEnd, console.world.periodEnd(lapse.subscription));
        QCOMPARE(console.world.stored(ended)->status, "active");
        console.click("checkRecent");
        EVENTUALLY(affected->rowCount() == 1);
    }

    void withoutSetupOnlyThePreviewIsOffered() {
        Console console;
        const sandbox::Lapse lapse = console.world.lapsed(Fate::Lost);
        console.open(Role::None);
        console.showPage("reconciliation");
        EVENTUALLY_SHOWS(console.page(), "Past runs cannot be shown. Readerdesk is not set up");
        console.world.stripe().fail("/v1/events", 403, 1);
        console.click("checkRecent");
        EVENTUALLY_SHOWS(console.page(), "That did not work");
        console.click("stateButton");
        EVENTUALLY_SHOWS(console.page(), lapse.reader.email);
        console.clickRow("affected", 0);
        QVERIFY(console.get("affectedRepair")->toolTip().contains("not set up"));
        QVERIFY(console.get("affectedExport")->isEnabled());
        console.screenshot("reconciliation-no-setup");
    }
};

READERDESK_TEST(ReconciliationPageTest)

} // namespace readerdesk::testing

#include "reconciliation_page_test.moc"
