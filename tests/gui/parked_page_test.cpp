#include "app/sandbox/bulk.h"
#include "tests/gui/page_steps.h"
#include "ui/widgets/table_view.h"

#include <QComboBox>
#include <QFile>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTabWidget>

namespace readerdesk::testing {

class ParkedPageTest : public QObject {
    Q_OBJECT

    using Fate = sandbox::Fate;

    static void clickRowWith(const Console& console, const QString& table, const QString& text) {
        const QAbstractItemModel* model = console.get<ui::TableView>(table)->model();
        for (int column = 0; column < model->columnCount(); ++column) {
            if (const QModelIndexList found = model->match(model->index(0, column), Qt::DisplayRole, text);
                !found.isEmpty()) {
                console.clickRow(table, found.first().row());
                return;
            }
        }
        throw std::runtime_error("No row shows " + text.toStdString());
    }

    /// One column of the selected rows, sorted.
    static QStringList selectedIn(const Console& console, const QString& table, int column) {
        const auto* view = console.find<ui::TableView>(table);
        QStringList texts;
        for (const int row : view->selectedRows()) {
            texts.append(view->model()->index(row, column).data().toString());
        }
        texts.sort();
        return texts;
    }

    static QStringList resolved(Console& console) {
        return console.world.db().column("select subject from readerdesk.actions where kind = 'resolve' order by at");
    }

private slots:
    void oneSelectedRowStaysTheOnlyOneThroughResendReconcileAndResolve() {
        Console console;
        QList<sandbox::Lapse> lapses;
        for (int count = 0; count < 8; ++count) {
            lapses.append(console.world.lapsed(Fate::Raise));
        }
        const sandbox::Lapse& meant = lapses[3];
        console.open(Role::Engineer);
        console.showPage("parked");
        testedModel(console, "parkedRows");
        EVENTUALLY_SHOWS(console.page(), "8 listed, none selected");
        QVERIFY(!console.get("parkedRowsResolve")->isEnabled());
        clickRowWith(console, "parkedRows", meant.event.id);

        console.click("parkedRowsResend");
        confirm(console);
        console.click("next");
        EVENTUALLY(console.find("reconcileDialog") != nullptr);
        confirm(console);
        EVENTUALLY_SHOWS(console.page(), "Harmless: repaired");
        console.click("close");
        EVENTUALLY_SHOWS(console.page(), "1 of 8 selected");
        console.screenshot("parked");

        console.click("parkedRowsResolve");
        confirm(console);
        EVENTUALLY_SHOWS(Console::dialog(), "Resolved 1 event.");
        console.click("close");
        QCOMPARE(resolved(console), QStringList{meant.event.id});
        EVENTUALLY_SHOWS(console.page(), "7 listed, none selected");
        QVERIFY(!console.get("parkedRowsResolve")->isEnabled());
    }

    void aCauseIsReconciledAndDrained() {
        Console console;
        console.world.billing().setFailure("Oops: <b>bold</b> on in_1Abcdefg");
        const sandbox::Lapse lapse = console.world.lapsed(Fate::Raise);
        console.world.lapsed(Fate::Raise);
        console.open(Role::Engineer);
        console.showPage("parked");
        testedModel(console, "parkedGroups");
        EVENTUALLY_SHOWS(console.page(), "2 of their readers are locked out now");
        EVENTUALLY_SHOWS(console.page(), "Fix the error, then reconcile");
        QVERIFY(!console.get("parkedResolveRepaired")->isEnabled());
        console.clickRow("parkedRows", 0);
        const auto* detail = console.get<QPlainTextEdit>("parkedRowsDetailText");
        EVENTUALLY(detail->toPlainText().contains("Oops: <b>bold</b> on in_1Abcdefg"));
        QVERIFY(detail->toPlainText().contains("should have emitted billing.subscription.updated"));

        console.click("parkedRowsSelectAll");
        console.click("parkedRowsReconcile");
        confirm(console);
        EVENTUALLY_SHOWS(console.page(), "Repaired: resolve");
        console.click("close");
        QCOMPARE(console.world.stored(lapse.subscription)->periodEnd, console.world.periodEnd(lapse.subscription));

        console.click("parkedResolveRepaired");
        confirm(console);
        EVENTUALLY_SHOWS(Console::dialog(), "Resolved 2 events");
        console.click("close");
        EVENTUALLY_SHOWS(console.page(), "Nothing is parked");
        console.click("parkedResolved");
        EVENTUALLY(detail->isVisible() && detail->toPlainText().contains("incident 77"));
    }

    void resolveLeavesOutTheLockedOutUntilTickedAndCanBeTakenBack() {
        Console console;
        const sandbox::Lapse lapse = console.world.lapsed(Fate::Raise);
        console.open(Role::Engineer);
        console.showPage("parked");
        console.click("parkedRowsSelectAll");
        console.click("parkedRowsResolve");
        EVENTUALLY_SHOWS(Console::dialog(), "1 reader is locked out still: " + lapse.reader.email);
        QVERIFY(!console.find("confirm")->isVisible());
        console.get<QListWidget>("resolveLockedOut")->item(0)->setCheckState(Qt::Checked);
        console.screenshot("resolve");
        confirm(console);
        EVENTUALLY_SHOWS(Console::dialog(), "Resolved 1 event.");
        console.click("close");
        EVENTUALLY_SHOWS(console.page(), "1 reader is still locked out");

        console.click("parkedResolved");
        console.click("parkedRowsReopen");
        confirm(console);
        EVENTUALLY_SHOWS(Console::dialog(), "Reopened 1 event.");
        console.click("close");
        QCOMPARE(console.run(Role::Engineer, {"parked"})["total"], 1);
    }

    void otherPagesKeepTheirSelectionWhenTheyAreReadAgain_data() {
        QTest::addColumn<QString>("page");
        QTest::addColumn<QString>("table");
        QTest::addColumn<QString>("start");
        QTest::newRow("audit") << "audit" << "missingEvents" << "auditRun";
        QTest::newRow("activity") << "activity" << "activity" << "";
        QTest::newRow("reconciliation") << "reconciliation" << "runChanges" << "";
    }

    void otherPagesKeepTheirSelectionWhenTheyAreReadAgain() {
        QFETCH(QString, page);
        QFETCH(QString, table);
        QFETCH(QString, start);
        Console console;
        for (int count = 0; count < 4; ++count) {
            const sandbox::Lapse lapse = console.world.lapsed(Fate::Lost);
            console.run(Role::Engineer, {"resolve", lapse.event.id, "--yes", "--reason", "known"});
        }
        console.run(Role::Engineer, {"reconcile", "--all", "--yes", "--reason", "nightly"});
        console.open(Role::Engineer);
        console.showPage(page);
        if (!start.isEmpty()) {
            console.click(start);
        }
        console.clickRow(table, 1);
        QTest::keyClick(console.get(table), Qt::Key_Down, Qt::ShiftModifier);
        const QStringList before = selectedIn(console, table, 2);
        QCOMPARE(before.size(), 2);

        const QAbstractItemModel* model = console.get<ui::TableView>(table)->model();
        int readings = 0;
        const QObject whileWaiting;
        connect(model, &QAbstractItemModel::modelReset, &whileWaiting,
                [&] { readings += model->rowCount() > 0 ? 1 : 0; });
        console.workspace().announceDataChanged();
        EVENTUALLY(readings > 0);
        QCOMPARE(selectedIn(console, table, 2), before);
    }

    void aParkedRowOpensItsReader() {
        Console console;
        const sandbox::Lapse lapse = console.world.lapsed(Fate::Crash);
        console.open(Role::Support);
        console.showPage("parked");
        console.clickRow("parkedRows", 0);
        QVERIFY(!console.get("parkedRowsResolve")->isEnabled());
        QVERIFY(console.get("parkedRowsReconcile")->isEnabled());
        Console::press(Qt::Key_Return);
        EVENTUALLY(console.page()->objectName() == "readerPage");
        EVENTUALLY_SHOWS(console.page(), lapse.reader.email);
    }

    void allRowsAreFetchedAsTheyAreScrolledToAndExportedWhole() {
        Console console;
        sandbox::addEventsInBulk(console.world, sandbox::addSubscribersInBulk(console.world, 2), 230, sandbox::day,
                                 sandbox::hour);
        console.world.lapsed(Fate::Crash);
        console.open(Role::None);
        console.showPage("parked");
        const QAbstractItemModel* rows = testedModel(console, "webhookRows");
        console.get<QTabWidget>("parkedTabs")->setCurrentIndex(1);
        EVENTUALLY(rows->rowCount() == 200);
        QFile exported(console.world.folder() + "/rows.csv");
        console.get<ui::TableView>("webhookRows")->exportTo(exported.fileName());
        EVENTUALLY(exported.exists());
        QVERIFY(exported.open(QIODevice::ReadOnly));
        QCOMPARE(exported.readAll().count('\n'), 234);
        console.get<ui::TableView>("webhookRows")->scrollToBottom();
        EVENTUALLY(rows->rowCount() == 233);

        console.get<ui::TableView>("webhookRows")->selectRow(230);
        const QStringList selected = selectedIn(console, "webhookRows", 0);
        console.world.lapsed(Fate::Normal);
        console.workspace().announceDataChanged();
        EVENTUALLY(rows->rowCount() == 236);
        QCOMPARE(selectedIn(console, "webhookRows", 0), selected);

        console.get<QComboBox>("browseOutcome")->setCurrentText("Unprocessed");
        EVENTUALLY(rows->rowCount() == 1);
        QTest::keyClicks(console.get("browseType"), "invoice");
        EVENTUALLY_SHOWS(console.page(), "No rows");
    }

    void anOutboxRowLeadsToItsEventAndItsReader() {
        Console console;
        const sandbox::Lapse lapse = console.world.lapsed(Fate::Normal);
        console.world.db().run("update outbox_events set attempts = 1, published_at = created_at "
                               "where event_type <> 'billing.subscription.started'");
        console.open(Role::None);
        console.showPage("parked");
        const QAbstractItemModel* rows = testedModel(console, "outboxRows");
        console.get<QTabWidget>("parkedTabs")->setCurrentIndex(2);
        EVENTUALLY(rows->rowCount() == 3);
        console.clickRow("outboxRows", 2);
        const auto* detail = console.get<QPlainTextEdit>("outboxDetailText");
        EVENTUALLY(detail->toPlainText().contains(lapse.subscription.created.id));
        QVERIFY(detail->toPlainText().contains("The site emitted billing.subscription.started"));
        console.screenshot("outbox");

        console.click("outboxUnpublished");
        EVENTUALLY(rows->rowCount() == 1);
        console.click("outboxRowsOpen");
        EVENTUALLY(console.page()->objectName() == "readerPage");
        EVENTUALLY_SHOWS(console.page(), lapse.reader.email);
    }
};

READERDESK_TEST(ParkedPageTest)

} // namespace readerdesk::testing

#include "parked_page_test.moc"
