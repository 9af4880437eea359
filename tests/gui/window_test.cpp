#include "models/domain/reader/query.h"
#include "tests/gui/console.h"
#include "ui/widgets/table_view.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QFileInfo>
#include <QJsonArray>
#include <QSignalSpy>
#include <QStatusBar>
#include <QTcpServer>

using namespace readerdesk;
using namespace readerdesk::testing;

namespace {

QString suggestionsInView() {
    return textIn(QApplication::activePopupWidget());
}

int queriesWaitingOnALock(sandbox::World& world) {
    return world.db()
        .value("select count(*) from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'")
        .toInt();
}

} // namespace

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void namesTheSiteAndWhatThisLoginMayNotRead() {
        Console console("pay");
        const sandbox::Reader reader = console.world.reader();
        console.world.subscribe(reader, sandbox::day);
        console.world.db().run("revoke select on pay_webhooks from onlooker; update users set id = 4242; "
                               "update pay_customers set owner_id = 4242");
        console.open(Role::None);
        QCOMPARE(textIn(console.find("site")), "Pay");
        console.workspace().openReader(queryFor(ReaderId("4242")));
        EVENTUALLY_SHOWS(console.page(), reader.email);
        console.click("unreadableNote");
        EVENTUALLY_SHOWS(console.find("limitationBanner"), "may not read the site's event log");
        console.screenshot("window-pay");
        QCOMPARE(console.run(Role::None, {"why", reader.email})["notices"].toArray().size(), 1);
        QCOMPARE(console.run(Role::None, {"source"})["integration"].toString(), "pay");
    }

    void saysWhoAndWhereAndWhatIsMissing() {
        Console console;
        console.stripeKey = "";
        console.world.subscribe(console.world.reader(), sandbox::day);
        console.open(Role::None);
        QCOMPARE(textIn(console.find("login")), "onlooker · read-only");
        QCOMPARE(textIn(console.find("mode")), "TEST");
        QCOMPARE(textIn(console.find("readOnlyNote")), "Read-only: not set up");
        QCOMPARE(textIn(console.find("noKeyNote")), "No Stripe key");
        console.click("slowNote");
        EVENTUALLY_SHOWS(console.find("limitationBanner"), "setup --indexes");
        console.screenshot("window-limited");
        console.click("noticeButton");
        QVERIFY(!console.find("limitationBanner")->isVisible());

        console.click("slowNote");
        console.setUp();
        Console::press(Qt::Key_F5);
        EVENTUALLY(!console.find("slowNote")->isVisible());
        QVERIFY(!console.find("limitationBanner")->isVisible());
    }

    void aPassingWordGoesWithWhatItDescribes() {
        Console console;
        const sandbox::Reader reader = console.world.reader();
        console.open(Role::None);
        const QList<std::function<void()>> changes = {
            [] { QApplication::clipboard()->setText("something else"); }, [&] { console.search(reader.email); },
            [&] { console.showPage("health"); }, [] { Console::press(Qt::Key_F5); },
            [&] { console.find<QAction>("environment-")->trigger(); }};
        for (const auto& change : changes) {
            QApplication::clipboard()->setText("a reply");
            console.workspace().say("Copied");
            QCOMPARE(console.window()->statusBar()->currentMessage(), "Copied");
            change();
            QCOMPARE(console.window()->statusBar()->currentMessage(), "");
        }
    }

    void anExportIsPrivateAndNeverLosesAFileOrAFailure() {
        Console console;
        const QString config = console.world.folder() + "/settings";
        QVERIFY(QFile::copy(console.world.writeConfig(), config));
        const qint64 size = QFileInfo(config).size();
        console.openFile(config);
        EVENTUALLY(console.workspace().installation());
        auto* table = console.showPage("parked")->findChild<ui::TableView*>();

        table->exportTo(config);
        EVENTUALLY_SHOWS(console.find("exportBanner"), "an export would replace it");
        QCOMPARE(QFileInfo(config).size(), size);
        console.screenshot("window-export-refused");

        const QString path = console.world.folder() + "/rows.csv";
        table->exportTo(console.world.folder() + "/absent/rows.csv");
        table->exportTo(path);
        EVENTUALLY_SHOWS(console.find("exportBanner"), "Could not write");
        EVENTUALLY(QFile::exists(path));
        QVERIFY(!(QFile::permissions(path) & (QFile::ReadGroup | QFile::ReadOther)));
    }

    void marksLiveModeAndAKeyOfTheOtherMode() {
        Console console;
        console.world.subscribe(console.world.reader(), sandbox::day);
        console.stripeKey = console.world.stripe().otherModeKey();
        console.open(Role::None);
        QCOMPARE(textIn(console.find("mode")), "LIVE");
        QVERIFY(console.window()->windowTitle().startsWith("LIVE"));
        EVENTUALLY_SHOWS(console.find("modeBanner"), "Use a test key");
        console.screenshot("window-live");
    }

    void switchesEnvironmentsAndForgetsTheOldOne() {
        Console console;
        const QString url = console.world.databaseUrl(console.login(Role::Support));
        console.open(Role::Engineer, {.after = "[environments.workspace.database]\nurl = '" + url + "'"});
        QCOMPARE(textIn(console.find("login")), "test_engineer · engineer");
        const QPointer<QWidget> oldPage = console.showPage("activity");
        console.workspace().rememberReader("ada@example.test");
        console.workspace().setBanner("old", {Tone::Warning, "Of the old environment"});

        console.find<QAction>("environment-workspace")->trigger();
        EVENTUALLY_SHOWS(console.find("login"), "test_support · support");
        QCOMPARE(textIn(console.find("environment")), "workspace");
        QVERIFY(oldPage.isNull());
        QCOMPARE(console.page()->objectName(), "activityPage");
        QVERIFY(console.workspace().recentReaders().isEmpty());
        QVERIFY(!textIn(console.window()).contains("Of the old environment"));
    }

    void reachesEveryPageByKeyboardAndMakesNoneBefore() {
        Console console;
        console.open(Role::None);
        QCOMPARE(QApplication::focusWidget(), console.find("search"));
        QCOMPARE(console.window()->findChildren<ui::Page*>().size(), 1);
        int number = 0;
        for (const ui::PageEntry& entry : ui::pageEntries()) {
            Console::press(QString("Ctrl+%1").arg(++number));
            QCOMPARE(console.page()->objectName(), entry.name + "Page");
        }
        console.find("sidebar")->setFocus();
        Console::press(Qt::CTRL | Qt::Key_K);
        QCOMPARE(QApplication::focusWidget(), console.find("search"));
    }

    void suggestsPartialMatchesAndRecentReaders() {
        Console console;
        for (const char* email : {"ada.king@example.test", "ada.lovelace@example.test", "grace@example.test"}) {
            console.world.reader(email);
        }
        console.open(Role::None);
        QSignalSpy opened(&console.workspace(), &ui::Workspace::pageRequested);
        QTest::keyClicks(console.find("search"), "ADA.");
        EVENTUALLY(suggestionsInView() == "ada.king@example.test\nada.lovelace@example.test");
        for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Down, Qt::Key_Return}) {
            Console::press(key);
        }
        QCOMPARE(opened.size(), 1);
        QCOMPARE(opened.takeLast().last(), "ada.lovelace@example.test");
        QVERIFY(QApplication::activePopupWidget() == nullptr);

        console.search("grac");
        EVENTUALLY(!opened.isEmpty());
        QCOMPARE(opened.takeLast().last(), "grac"); // The only match is still a guess

        console.workspace().rememberReader("ada.king@example.test");
        Console::press(Qt::CTRL | Qt::Key_K);
        QVERIFY(suggestionsInView().contains("ada.king@example.test"));
        QTest::keyClicks(QApplication::activePopupWidget(), "cus_typed");
        Console::press(Qt::Key_Return);
        QCOMPARE(opened.takeLast().last(), "cus_typed");
    }

    void keepsASearchThatCameBeforeTheConnection() {
        Console console;
        const sandbox::Reader reader = console.world.reader("early@example.test");
        console.openFile(console.world.writeConfig());
        QVERIFY(!console.workspace().session());
        console.search(reader.email);
        EVENTUALLY_SHOWS(console.page(), reader.email);
    }

    void explainsBadSettingsAndReadsThemAgain() {
        Console console;
        const QString path = console.world.writeConfig({.after = "[reconcile]\nmax_chnges = 1"});
        console.openFile(path);
        EVENTUALLY_SHOWS(console.page(), "Did you mean reconcile.max_changes?");
        console.screenshot("window-bad-settings");
        QVERIFY(QFile::remove(path) && QFile::copy(console.world.writeConfig(), path));
        console.click("stateButton");
        EVENTUALLY_SHOWS(console.find("login"), "onlooker");
    }

    void recoversFromAFailedConnectionWithoutARestart() {
        Console console;
        console.openFile(console.world.writeConfig({.login = "latecomer"}));
        EVENTUALLY_SHOWS(console.find("connectionBanner"), "latecomer");
        QCOMPARE(textIn(console.find("login")), "Not connected");
        console.world.addLogin("latecomer");
        console.click("noticeButton");
        EVENTUALLY_SHOWS(console.find("login"), "latecomer · read-only");
        QVERIFY(!console.find("connectionBanner")->isVisible());
    }

    void remembersItsSizeAppearanceAndZone() {
        Console console;
        console.open(Role::None);
        console.window()->resize(console.window()->width(), 555);
        console.find<QAction>("appearance-dark")->trigger();
        console.workspace().setZone(Zone::Utc);
        QVERIFY(console.find<QAction>("zone-utc")->isChecked());
        console.close();
        ui::applyAppearance(ui::Appearance::Light);

        console.open(Role::None);
        QCOMPARE(console.window()->height(), 555);
        QVERIFY(ui::isDark(QApplication::palette()));
        QCOMPARE(console.workspace().zone(), Zone::Utc);
    }

    void closesWhileStripeHangs() {
        Console console;
        const sandbox::Lapse lapse = console.world.lapsed(sandbox::Fate::Lost);
        console.open(Role::None);
        console.world.stripe().inject({.kind = sandbox::Fault::Hang});
        console.search(lapse.reader.email);
        EVENTUALLY(!console.world.stripe().requests().isEmpty());
        console.close();
        // Had it waited for a time-out, it would have asked again.
        QSet<QString> asked;
        for (const sandbox::LoggedRequest& request : console.world.stripe().requests()) {
            QVERIFY(!asked.contains(request.path + '?' + request.query));
            asked.insert(request.path + '?' + request.query);
        }
    }

    void closesWhileAQueryWaitsAndCancelsIt() {
        Console console;
        const sandbox::Reader reader = console.world.reader();
        console.open(Role::None, {.before = "default_environment = 'patient'",
                                  .after = "[environments.patient.database]\nstatement_timeout_seconds = 3600"});
        sandbox::Database billing(console.world.databaseUrl(sandbox::Cluster::superuser));
        billing.run("begin; lock table customers");
        console.search(reader.email);
        EVENTUALLY(queriesWaitingOnALock(console.world) > 0);
        console.close();
        EVENTUALLY(queriesWaitingOnALock(console.world) == 0);
    }

    void takesTypingAndClosesWhileTheDatabaseIsSilent() {
        Console console;
        QTcpServer silent;
        QVERIFY(silent.listen(QHostAddress::LocalHost));
        const QString url =
            QString("postgresql://ada@127.0.0.1:%1/billing?connect_timeout=3600").arg(silent.serverPort());
        console.openFile(console.world.writeConfig({.after = "[environments.silent.database]\nurl = '" + url + "'"}),
                         "silent");
        EVENTUALLY(silent.hasPendingConnections());
        console.search("ada@example.test");
        QCOMPARE(textIn(console.find("login")), "Connecting…");
        QVERIFY(console.window()->close());
    }
};

READERDESK_TEST(WindowTest)
#include "window_test.moc"
