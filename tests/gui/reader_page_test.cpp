#include "models/core/parallel.h"
#include "models/items/timeline_model.h"
#include "tests/gui/console.h"
#include "ui/desk/escalation_dialog.h"
#include "ui/reader/access_band.h"
#include "ui/reader/checked_stamp.h"
#include "ui/widgets/table_view.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QScrollArea>
#include <QScrollBar>

using namespace readerdesk;
using namespace readerdesk::testing;
using sandbox::Fate;

class ReaderPageTest : public QObject {
    Q_OBJECT

    static TimelineEntry selectedEntry(const Console& console) {
        const auto* table = console.get<ui::TableView>("timeline");
        return *dynamic_cast<items::TimelineModel&>(*table->model()).at(table->currentRow());
    }

    /// From here on, a scan of the log waits for the advisory lock 1.
    static void gateTheLog(Console& console) {
        console.world.db().run("alter table processor_webhooks rename to log;"
                               "create function gate() returns boolean language plpgsql as $$ begin "
                               "while current_query() like '%glanced%' "
                               "and not pg_try_advisory_xact_lock_shared(1) loop perform pg_sleep(0.02); end loop; "
                               "return true; end $$; create view processor_webhooks as select * from log where gate();"
                               "grant select on processor_webhooks to onlooker");
    }

private slots:
    void saysWhenARunLastCheckedAHealthyReader() {
        Console console;
        const auto lapse = console.world.lapsed(Fate::Normal);
        console.run(Role::Engineer, {"reconcile", "--all", "--yes", "--reason", "nightly"});
        console.open(Role::Support);
        console.search(lapse.reader.email);
        EVENTUALLY_SHOWS(console.page(), "The last complete check of all subscribers began");
    }

    void explainsALockoutAndLeadsToItsEvidence() {
        Console console;
        const auto lapse = console.world.lapsed(Fate::Raise);
        console.open(Role::None);
        EVENTUALLY_SHOWS(console.page(), "Who is the ticket about?");
        console.search("  Reader <" + lapse.reader.email.toUpper() + ">\n");
        EVENTUALLY_SHOWS(console.page(), "No access, but paid until");
        QCOMPARE(selectedEntry(console).key, lapse.event.id);
        EVENTUALLY_SHOWS(console.get("entryDetails"), "deadlock detected");

        console.clickRow("timeline", console.get<ui::TableView>("timeline")->model()->rowCount() - 1);
        EVENTUALLY_SHOWS(console.get("entryDetails"), "billing.webhooks");
        console.click("counterpart");
        QCOMPARE(selectedEntry(console).status, EntryStatus::Granted);

        console.click("problemsOnly");
        QVERIFY(!textIn(console.get("timeline")).contains("Subscribed"));
        console.get<QComboBox>("timelineSource")->setCurrentText("Repairs");
        EVENTUALLY_SHOWS(console.page(), "Nothing matches the filter");
        console.click("evidence");
        QCOMPARE(selectedEntry(console).key, lapse.event.id);
        QVERIFY(textIn(console.get("timeline")).contains("Subscribed"));

        console.click("timelineUtc");
        EVENTUALLY_SHOWS(console.get("timeline"), QLocale::c().toString(lapse.event.created.toUTC(), "d MMM HH:mm"));
    }

    void aVerdictSaysWhenItWasCheckedAndWhenItHasGrownOld() {
        Console console;
        const auto lapse = console.world.lapsed(Fate::Lost);
        const QJsonObject why = console.run(Role::None, {"why", lapse.reader.email});
        QVERIFY(instantFromJson(why["checked_at"]) >= fromDateTime(console.world.now()));
        console.open(Role::None);
        console.search(lapse.reader.email);
        EVENTUALLY_SHOWS(console.get("verdict"), "Checked with Stripe");
        QVERIFY(!textIn(console.page()).contains("out of date"));
        console.get<ui::CheckedStamp>("checked")->showAge(25min);
        QVERIFY(textIn(console.get("verdict")).contains("Checked 25 minutes ago"));
        QVERIFY(textIn(console.get("verdict")).contains("may be out of date"));
        console.screenshot("reader-aged");

        console.world.deliver(lapse.event, sandbox::minute);
        console.click("checkAgain");
        EVENTUALLY_SHOWS(console.get("verdict"), "Has access again");
        QVERIFY(!textIn(console.page()).contains("out of date"));
    }

    void withoutIndexesTheVerdictDoesNotWaitForTheLog() {
        Console console;
        const auto lapse = console.world.lapsed(Fate::Raise);
        gateTheLog(console);
        console.world.db().run("select pg_advisory_lock(1)");
        console.open(Role::None);
        console.search(lapse.reader.email);
        EVENTUALLY_SHOWS(console.page(), "No access, but paid until");
        QVERIFY(textIn(console.page()).contains("The cause is not known yet"));
        QVERIFY(!console.find("nextStep")->isVisible());
        console.screenshot("reader-history-pending");
        console.world.db().run("select pg_advisory_unlock(1)");
        EVENTUALLY_SHOWS(console.get("verdict"), "deadlock detected");
    }

    void aSearchThatComesToMeanSomeoneElseKeepsNothingOfTheLastTimeline() {
        Console console;
        const auto lapse = console.world.lapsed(Fate::Raise);
        const QString customer = console.world.stripeCustomer("late@example.test");
        console.world.subscribe({.stripeId = customer}, sandbox::day);
        gateTheLog(console);
        console.open(Role::None);
        console.search(lapse.reader.email);
        EVENTUALLY_SHOWS(console.get("timeline"), "failed");
        console.search("late@example.test");
        EVENTUALLY_SHOWS(console.page(), "no account");
        console.world.reader("late@example.test");
        console.world.db().run("select pg_advisory_lock(1)");
        Console::press(Qt::Key_F5);
        EVENTUALLY(console.find("verdict")->isVisible());
        QVERIFY(!textIn(console.page()).contains("failed"));
        console.world.db().run("select pg_advisory_unlock(1)");
    }

    void fitsHalfOfASmallScreenAndScrollsToTheFocus() {
        Console console;
        const auto lapse =
            console.world.lapsed(Fate::Raise, console.world.reader("a.rather.long.address@example.test"));
        console.open(Role::Engineer);
        console.search(lapse.reader.email);
        console.get("nextStep");
        console.screenshot("reader-wide");
        const auto* body = console.get<QScrollArea>("readerBody");
        for (const int height : {730, 384}) {
            console.window()->resize(683, height);
            EVENTUALLY(console.window()->size() == QSize(683, height) && body->width() < 683);
            EVENTUALLY(body->horizontalScrollBar()->maximum() == 0);
            console.screenshot(QString("reader-narrow-%1").arg(height));
        }
        Console::press(Qt::CTRL | Qt::Key_T);
        EVENTUALLY(!console.get<ui::TableView>("timeline")->viewport()->visibleRegion().isEmpty());
        console.screenshot("reader-narrow-timeline");
    }

    void theBandGoesToAMomentByMouseAndByKeyboard() {
        Console console;
        const auto lapse = console.world.lapsed(Fate::Raise);
        console.open(Role::None);
        console.search(lapse.reader.email);
        EVENTUALLY_SHOWS(console.page(), "but paid until");
        auto* band = console.get<ui::AccessBand>("accessBand");
        const Instant start = fromDateTime(lapse.subscription.created.created);
        QTest::mouseClick(band, Qt::LeftButton, {}, {band->positionOf(start), 10});
        QVERIFY(std::chrono::abs(selectedEntry(console).at - start) < 1min);
        QTest::keyClick(band, Qt::Key_Home);
        QTest::keyClick(band, Qt::Key_Right);
        QCOMPARE(selectedEntry(console).at, fromDateTime(lapse.event.created));
    }

    void tabGoesDownThePage() {
        Console console;
        const auto lapse = console.world.lapsed(Fate::Lost);
        console.open(Role::Engineer);
        console.search(lapse.reader.email);
        console.get("nextStep");
        const QString expected = "note reply escalate more nextStep otherStep evidence evidence checkAgain accessBand "
                                 "qt_tabwidget_tabbar timelineSource problemsOnly timelineUtc timeline "
                                 "qt_tabwidget_tabbar entryMeaning resendEntry stripeLink";
        QStringList visited;
        while (visited.size() <= expected.count(' ')) {
            Console::press(Qt::Key_Tab);
            visited << QApplication::focusWidget()->objectName();
        }
        QCOMPARE(visited.join(' '), expected);
        Console::press(Qt::CTRL | Qt::Key_T);
        QCOMPARE(QApplication::focusWidget()->objectName(), "timeline");
    }

    void showsTheDatabaseFirstAndDropsALateAnswer() {
        Console console;
        const auto lapse = console.world.lapsed(Fate::Lost);
        const auto other = console.world.reader();
        console.open(Role::None);
        console.world.stripe().inject({.kind = sandbox::Fault::Hang});
        console.search(lapse.reader.email);
        EVENTUALLY_SHOWS(console.page(), "Checking with Stripe");
        EVENTUALLY_SHOWS(console.get("timeline"), "Subscribed to Digital monthly");
        QVERIFY(!console.find("nextStep")->isVisible());

        console.world.stripe().clearFaults();
        console.search(other.email);
        EVENTUALLY_SHOWS(console.page(), "no subscription found");
        waitForAllWork();
        QCoreApplication::processEvents();
        QCOMPARE(textIn(console.get("readerName")), other.email);
        QVERIFY(textIn(console.page()).contains("no subscription found"));
    }

    void withoutStripeSaysSoAndChecksAgain() {
        Console console;
        const auto lapse = console.world.lapsed(Fate::Raise);
        console.open(Role::None);
        console.world.stripe().fail("/", 401);
        console.search(lapse.reader.email);
        EVENTUALLY_SHOWS(console.page(), "not verified with Stripe");
        QVERIFY(textIn(console.get("timeline")).contains("failed"));
        console.click("reply");
        console.click("confirm");
        QVERIFY(QApplication::clipboard()->text().contains("looking into"));

        console.world.stripe().clearFaults();
        console.click("nextStep");
        EVENTUALLY_SHOWS(console.page(), "but paid until");
    }

    void withoutSetupTheRepairIsOnlyPreviewedAndEscalationWorks() {
        Console console;
        const auto lapse = console.world.lapsed(Fate::Lost);
        console.open(Role::None);
        console.search(lapse.reader.email);
        EVENTUALLY_SHOWS(console.get("verdict"), "readerdesk setup");
        QVERIFY(textIn(console.get("otherStep")).contains("Preview the repair"));
        for (const char* name : {"link", "resendSelected"}) {
            QVERIFY(!console.find<QAction>(name)->isEnabled());
        }

        console.click("nextStep");
        console.click("copy");
        const QString summary = QApplication::clipboard()->text();
        QVERIFY(summary.contains(lapse.event.id) && !summary.contains(lapse.reader.email));

        console.click("escalate");
        EVENTUALLY(console.get("save")->isEnabled());
        console.get<ui::EscalationDialog>("escalationDialog")->saveTo(console.world.folder() + "/absent/case.md");
        EVENTUALLY_SHOWS(Console::dialog(), "absent");
        QFile file(console.world.folder() + "/case.md");
        console.get<ui::EscalationDialog>("escalationDialog")->saveTo(file.fileName());
        EVENTUALLY(!Console::dialog());
        QVERIFY(file.open(QFile::ReadOnly));
        QCOMPARE(QString(file.readAll()), summary);
    }

    void markupStaysText() {
        const QString markup = "<h1>Big</h1><img src=x> &amp;";
        Console console;
        console.world.billing().setFailure("Error: " + markup);
        console.world.plan("price_odd", {.name = "<i>Odd</i>"});
        const auto reader = console.world.reader();
        console.world.renew(console.world.subscribe(reader, sandbox::month + sandbox::day, {.prices = {"price_odd"}}),
                            Fate::Raise);
        console.open(Role::Support);
        console.search(reader.email);
        EVENTUALLY_SHOWS(console.get("verdict"), markup);
        EVENTUALLY_SHOWS(console.get("entryDetails"), markup);
        console.click("nextStep");
        EVENTUALLY_SHOWS(Console::dialog(), "<i>Odd</i>");
        for (const QLabel* label : console.page()->findChildren<QLabel*>()) {
            QVERIFY2(!label->text().contains('<') || label->textFormat() == Qt::PlainText, qPrintable(label->text()));
            QVERIFY(!label->toolTip().contains("<i>") && !label->toolTip().contains("<h1>"));
        }
    }

    void letsYouChooseAmongReadersWhoShareAnAddress() {
        Console console;
        console.world.reader("family@example.test");
        console.world.reader("Family@example.test");
        console.open(Role::None);
        console.search("family@example.test");
        EVENTUALLY_SHOWS(console.page(), "That fits 2 readers");
        const QString second = console.get<QTableView>("candidates")->model()->index(1, 0).data().toString();
        Console::press(Qt::Key_Down);
        Console::press(Qt::Key_Return);
        QCOMPARE(textIn(console.get("readerName")), second);
    }

    void tellsAStrangerFromSomeoneOnlyStripeKnows() {
        Console console;
        const QString customer = console.world.stripeCustomer("only@example.test");
        console.world.subscribe({.stripeId = customer}, sandbox::day);
        console.open(Role::None);
        console.search("only@example.test");
        EVENTUALLY_SHOWS(console.page(), "the site has no account for them");
        QVERIFY(textIn(console.page()).contains(customer));
        QVERIFY(textIn(console.page()).contains("Digital monthly, active until"));
        console.search("nobody@example.test");
        EVENTUALLY_SHOWS(console.page(), "No reader found");
    }

    void warnsOfALockoutThatIsStillToCome() {
        Console console;
        const auto reader = console.world.reader();
        const auto subscription = console.world.subscribe(reader, 27 * sandbox::day);
        const qint64 end = console.world.unixTime(-sandbox::year);
        console.world.change(subscription, sandbox::day, {{"current_period_end", end}}, Fate::Swallow);
        console.open(Role::Support);
        console.search(reader.email);
        EVENTUALLY_SHOWS(console.get("headline"), "Has access only until");
        QCOMPARE(textIn(console.get("nextStep")), "Reconcile…");
        QVERIFY(!textIn(console.get("explanation")).contains("evt_"));
    }

    void aDatabaseFailureCanBeRetried() {
        Console console;
        const auto reader = console.world.reader();
        console.open(Role::None);
        console.world.db().run("alter table outbox_events rename to elsewhere");
        console.search(reader.email);
        EVENTUALLY_SHOWS(console.page(), "outbox_events");
        console.world.db().run("alter table elsewhere rename to outbox_events");
        console.click("stateButton");
        EVENTUALLY_SHOWS(console.page(), "no subscription found");
    }
};

READERDESK_TEST(ReaderPageTest)
#include "reader_page_test.moc"
