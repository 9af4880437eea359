#include "models/workflows/session/activity.h"
#include "tests/gui/console.h"
#include "ui/widgets/table_view.h"

#include <QComboBox>
#include <QScrollBar>
#include <QSignalSpy>

using namespace readerdesk;
using namespace readerdesk::testing;

namespace {

void recordOldResend(sandbox::World& world, const QString& actor, const QString& reason, const QString& result) {
    const QVariant id = world.db().value("insert into readerdesk.actions (at, kind, subject, actor, reason) "
                                         "values (now() - interval '3 days', 'resend', 'evt_old', $1, $2) returning id",
                                         {actor, reason});
    if (!result.isEmpty()) {
        world.db().run("insert into readerdesk.action_results (action_id, result) values ($1, $2)", {id, result});
    }
}

void chooseActivityFilter(const Console& console, const QString& name, const QString& choice) {
    auto* box = console.get<QComboBox>(name);
    QTest::keyClick(box, Qt::Key_Home);
    for (int step = 0; step < box->findText(choice); ++step) {
        QTest::keyClick(box, Qt::Key_Down);
    }
}

} // namespace

class ActivityPageTest : public QObject {
    Q_OBJECT

private slots:
    void saysWhyThereIsNothing() {
        Console console;
        console.open(Role::None);
        EVENTUALLY_SHOWS(console.showPage("activity"), "not set up");
        console.screenshot("activity-not-set-up");
        console.setUp();
        console.click("stateButton");
        EVENTUALLY_SHOWS(console.page(), "needs the role readerdesk_support");
        console.open(Role::Support);
        EVENTUALLY_SHOWS(console.showPage("activity"), "Nobody has acted yet");
    }

    void showsARepairAndOpensItsReader() {
        Console console;
        const sandbox::Lapse lapse =
            console.world.lapsed(sandbox::Fate::Lost, console.world.reader("ada@example.test"));
        console.open(Role::Support);
        recordOldResend(console.world, "grace", "<b>Outage</b> of Tuesday", {});
        recordOldResend(console.world, "grace", "Ticket 7", "not_arrived");
        EVENTUALLY_SHOWS(console.showPage("activity"), "2 actions");

        console.run(Role::Support, {"reconcile", lapse.reader.email, "--yes", "--reason", "Ticket 42: locked out"});
        console.workspace().announceDataChanged();
        EVENTUALLY_SHOWS(console.page(),
                         "test_support | Reconciled with Stripe | ada@example.test | applied | Ticket 42");
        console.clickRow("activity", 0);
        EVENTUALLY_SHOWS(console.find("activityDetails"), "Period end: ");
        console.screenshot("activity");

        const QSignalSpy opened(&console.workspace(), &ui::Workspace::pageRequested);
        Console::press(Qt::Key_Return);
        QCOMPARE(opened.value(0), QVariantList({"reader", "id:" + lapse.reader.id}));
    }

    void filters() {
        Console console;
        const sandbox::Lapse lapse =
            console.world.lapsed(sandbox::Fate::Lost, console.world.reader("ada@example.test"));
        console.run(Role::Support, {"reconcile", lapse.reader.email, "--yes", "--reason", "Ticket 42"});
        recordOldResend(console.world, "grace", "100% 'lost'", {});
        recordOldResend(console.world, "grace", "Ticket 7", "failed");
        console.open(Role::Support);
        EVENTUALLY_SHOWS(console.showPage("activity"), "3 actions");

        const auto shown = [&] { return textIn(console.find("activityCount")) + textIn(console.find("activity")); };
        const auto only = [&](const QString& reason) {
            return shown().startsWith("1 action") && shown().endsWith(reason);
        };
        for (const auto& [text, reason] : {std::pair(QString("Ada <ADA@example.test>"), "Ticket 42"),
                                           {"% 'LOST", "100% 'lost'"},
                                           {lapse.subscription.id, "Ticket 42"}}) {
            console.type("activityText", text);
            EVENTUALLY(only(reason));
        }
        chooseActivityFilter(console, "activityActor", "grace");
        EVENTUALLY_SHOWS(console.page(), "No action matches");
        console.click("stateButton");
        EVENTUALLY_SHOWS(console.page(), "3 actions");

        chooseActivityFilter(console, "activityPeriod", "Last 24 hours");
        EVENTUALLY(only("Ticket 42"));
        chooseActivityFilter(console, "activityPeriod", "Last 7 days");
        chooseActivityFilter(console, "activityKind", "Resend");
        EVENTUALLY_SHOWS(console.page(), "2 actions");
        chooseActivityFilter(console, "activityResult", "outcome unknown");
        EVENTUALLY(only("100% 'lost'"));
        EVENTUALLY_SHOWS(console.find("activityDetails"), "no result is recorded");
    }

    void keepsItsSelectionAcrossReloads() {
        Console console;
        console.open(Role::Support);
        console.world.db().run("insert into readerdesk.actions (at, kind, subject, reason) "
                               "select now() - n * interval '1 minute', 'resolve', 'evt_' || n, 'x' "
                               "from generate_series(1, 450) n");
        EVENTUALLY_SHOWS(console.showPage("activity"), "The latest 200 actions");
        auto* table = console.get<ui::TableView>("activity");
        table->scrollToBottom();
        EVENTUALLY(table->model()->rowCount() == 400);
        table->selectRow(298);
        QTest::keyClick(table, Qt::Key_Down, Qt::ShiftModifier);
        QCOMPARE(table->selectedRows(), (QList{298, 299}));

        console.world.db().run(
            "insert into readerdesk.actions (kind, subject, reason) values ('reopen', 'evt_1', 'x')");
        console.workspace().announceDataChanged();
        EVENTUALLY(table->model()->index(0, 2).data() == "Reopened evt_1");
        QCOMPARE(table->selectedRows(), (QList{299, 300}));
        EVENTUALLY_SHOWS(console.get("activityDetails"), "Marked evt_300 as resolved");
    }

    void readsOnAsItScrollsAndExportsEachRowOnce() {
        Console console;
        console.open(Role::Support);
        const int total = 2 * workflows::activityPageSize + 1;
        // All in the same microsecond, as a batch can be.
        console.world.db().run("insert into readerdesk.actions (at, kind, subject, reason) "
                               "select now(), 'resolve', 'evt_' || n, 'x' from generate_series(1, $1::int) n",
                               {total});
        EVENTUALLY_SHOWS(console.showPage("activity"), "The latest 200 actions");
        auto* table = console.get<ui::TableView>("activity");
        EVENTUALLY((table->scrollToBottom(), table->model()->rowCount() == total));
        QCOMPARE(textIn(console.find("activityCount")), "401 actions");

        QFile file(console.world.folder() + "/activity.csv");
        table->exportTo(file.fileName());
        EVENTUALLY(file.exists());
        QVERIFY(file.open(QIODevice::ReadOnly));
        QStringList lines = QString(file.readAll()).trimmed().split("\r\n");
        QCOMPARE(lines.removeDuplicates(), 0);
        QCOMPARE(lines.size(), total + 1);
    }
};

READERDESK_TEST(ActivityPageTest)
#include "activity_page_test.moc"
