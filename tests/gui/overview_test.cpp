#include "models/core/parallel.h"
#include "tests/gui/console.h"
#include "ui/shell/page_heading.h"
#include "ui/shell/pages.h"

#include <QTimer>

namespace readerdesk::testing {

class OverviewTest : public QObject {
    Q_OBJECT

    using Fate = sandbox::Fate;

    static void runOverEveryone(Console& console, const QStringList& options = {}) {
        console.run(Role::Engineer, QStringList{"reconcile", "--all", "--yes", "--reason", "nightly"} + options);
    }

    static QString sidebarWord(const Console& console, const QString& page) {
        const QList<ui::PageEntry> entries = ui::pageEntries();
        const auto row = static_cast<int>(std::ranges::find(entries, page, &ui::PageEntry::name) - entries.begin());
        return console.find<QAbstractItemView>("sidebar")
            ->model()
            ->index(row, 0)
            .data(Qt::AccessibleDescriptionRole)
            .toString();
    }

private slots:
    void anEngineerStartsOnTheFiguresAndEachOpensItsList() {
        Console console;
        console.world.lapsed(Fate::Raise);
        console.world.lapsed(Fate::Lost);
        runOverEveryone(console, {"--max-changes", "0"});
        console.world.subscribe(console.world.reader(), sandbox::hour / 2);
        console.open(Role::Engineer);
        QCOMPARE(console.page()->objectName(), "overviewPage");
        QCOMPARE(QApplication::focusWidget(), console.find("search"));
        EVENTUALLY_SHOWS(console.find("deliveryFigure"), "Arriving");
        EVENTUALLY_SHOWS(console.find("parkedFigure"), "Parked rows: 1.");
        EVENTUALLY_SHOWS(console.find("parkedFigure"), "As of");
        QVERIFY(sidebarWord(console, "parked").startsWith("Parked rows: 1."));

        console.world.lapsed(Fate::Raise);
        Console::press(Qt::Key_F5);
        EVENTUALLY_SHOWS(console.find("parkedFigure"), "Parked rows: 2.");
        const QJsonObject told = console.run(Role::Support, {"overview"});
        QCOMPARE(told["parked"]["count"], 2);
        QCOMPARE(told["delivery"]["state"], "healthy");
        QCOMPARE(told["last_run"]["state"], "complete");
        QCOMPARE(told["escalations"]["count"], 0);
        QCOMPARE(told["locked_out"]["at_least"], true);

        const QMap<QString, QString> lists = {
            {"delivery", "healthChecks"}, {"parked", "parkedGroups"}, {"last_run", "runs"}, {"locked_out", "affected"}};
        for (const auto& [figure, list] : lists.asKeyValueRange()) {
            console.get(figure + "Figure")->setFocus();
            Console::press(Qt::Key_Return);
            EVENTUALLY(QApplication::focusWidget() == console.get(list));
            Console::press(Qt::ALT | Qt::Key_Left);
        }
        QVERIFY(textIn(console.find("locked_outFigure")).contains("By a check with Stripe"));
    }

    void idleItCountsWhatColleaguesDoWithoutStripe() {
        Console console;
        const sandbox::Lapse lapse = console.world.lapsed(Fate::Raise);
        console.open(Role::Engineer);
        EVENTUALLY_SHOWS(console.find("escalationsFigure"), "Open escalations: 0.");
        console.run(Role::Support, {"escalate", lapse.reader.email, "--yes", "--reason", "ticket 12"});
        waitForAllWork();
        console.world.stripe().clearRequests();

        for (QTimer* timer : console.window()->findChildren<QTimer*>()) {
            if (timer->isActive()) {
                timer->start(100ms);
            }
        }
        console.window()->findChild<QTimer*>("idlePoll")->setSingleShot(true);
        EVENTUALLY_SHOWS(console.find("escalationsFigure"), "Open escalations: 1.");
        QVERIFY(sidebarWord(console, "escalations").startsWith("Open escalations: 1."));
        waitForAllWork();
        QVERIFY(console.world.stripe().requests().isEmpty());
    }

    void whatCannotBeSeenIsNoZero() {
        Console console("cashier");
        console.world.lapsed(Fate::Lost);
        console.stripeKey = "";
        console.open(Role::None);
        QCOMPARE(console.page()->objectName(), "readerPage");
        console.showPage("overview");
        const QJsonObject told = console.run(Role::None, {"overview"});
        for (const char* figure : {"parked", "locked_out", "holds", "escalations", "last_run"}) {
            EVENTUALLY_SHOWS(console.find(QString(figure) + "Figure"), "Cannot be seen");
            QCOMPARE(told[figure]["known"], false);
            QVERIFY(told[figure]["count"].isNull());
        }
        EVENTUALLY_SHOWS(console.find("deliveryFigure"), "Not checked");
        console.screenshot("overview-unseen");
    }

    void aPageSaysWhenItWasReadAndThatThisIsLongAgo() {
        Console console;
        console.open(Role::Support);
        for (const char* page : {"parked", "health", "reconciliation", "activity"}) {
            console.showPage(page);
            EVENTUALLY_SHOWS(console.find("pageAsOf"), "As of");
        }
        console.window()->findChild<ui::PageHeading*>()->present(fromDateTime(QDateTime::currentDateTimeUtc()) +
                                                                 150min);
        QVERIFY(textIn(console.find("pageAsOf")).endsWith("2 hours ago"));
    }

    void aHoldThatSupportOrTheSiteHasFixedWaitsNoLonger() {
        Console console;
        const sandbox::Reader repaired = console.world.reader();
        console.world.subscribe(repaired, sandbox::day, {.fate = Fate::Lost});
        const sandbox::Subscription late =
            console.world.subscribe(console.world.reader(), sandbox::day, {.fate = Fate::Lost});
        console.world.subscribe(console.world.reader(), sandbox::day, {.fate = Fate::Lost});
        runOverEveryone(console, {"--max-changes", "1"});
        QCOMPARE(console.run(Role::Support, {"overview"}).value("holds")["count"], 3);
        console.run(Role::Support, {"reconcile", repaired.email, "--yes", "--reason", "ticket 12"});
        QCOMPARE(console.run(Role::Support, {"overview"}).value("holds")["count"], 2);

        console.world.deliver(late.created, console.world.justNow() - sandbox::hour / 60);
        console.open(Role::Engineer);
        console.click("holdsFigure");
        EVENTUALLY_SHOWS(console.get("held"), "Fixed");
        QCOMPARE(textIn(console.find("held")).count("Waiting"), 1);
    }

    void aDisputeNamesTheReaderWhosePaymentItIs() {
        Console console;
        sandbox::World& world = console.world;
        world.stripe().setEnabledEvents({"*"});
        const auto dispute = [&](const QString& email, Fate ofInvoice, Fate ofDispute) {
            const sandbox::Subscription subscription = world.subscribe(world.reader(email), 3 * sandbox::day);
            world.dispute(world.chargeOf(world.invoice(subscription, 2 * sandbox::day, ofInvoice)), sandbox::hour,
                          ofDispute);
        };
        dispute("parked@example.test", Fate::Normal, Fate::Raise);
        dispute("lost@example.test", Fate::Lost, Fate::Lost);
        console.open(Role::None);
        console.showPage("parked");
        EVENTUALLY_SHOWS(console.get("parkedRows"), "parked@example.test");
        QVERIFY(world.stripe().requests().isEmpty());
        console.workspace().showPage("audit", "24");
        EVENTUALLY_SHOWS(console.get("missingEvents"), "lost@example.test");
    }
};

READERDESK_TEST(OverviewTest)

} // namespace readerdesk::testing

#include "overview_test.moc"
