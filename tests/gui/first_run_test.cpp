#include "tests/gui/console.h"

#include <QAction>
#include <QDir>
#include <QPlainTextEdit>
#include <QTabWidget>

namespace readerdesk::testing {
namespace {

/// Five who pay, one who is past due, and one whose subscription never reached the site.
void addFirstReaders(sandbox::World& world) {
    for (const QString name : {"ada", "bo", "cy", "di", "eve"}) {
        world.subscribe(world.reader(name + "@example.test"), 3 * sandbox::day);
    }
    world.change(world.subscribe(world.reader("late@example.test"), 9 * sandbox::day), sandbox::day,
                 {{"status", "past_due"}});
    world.subscribe(world.reader("locked@example.test"), sandbox::day, {.fate = sandbox::Fate::Lost});
}

QString connectForTheFirstTime(Console& console, const QString& databaseUrl) {
    QString path = console.world.folder() + "/first/config.toml";
    console.openFile(path);
    auto* tabs = console.get<QTabWidget>("settingsForm");
    tabs->setCurrentIndex(tabs->count() - 1);
    console.type("stripe.api_base", console.world.stripeUrl());
    tabs->setCurrentIndex(0);
    console.type("database.url", databaseUrl);
    console.click("save");
    return path;
}

void replaceInProfile(const Console& console, const QString& old, const QString& replacement) {
    console.get<QTabWidget>("siteTabs")->setCurrentIndex(1);
    auto* editor = console.get<QPlainTextEdit>("profileText");
    const QString text = editor->toPlainText().replace(old, replacement);
    editor->selectAll();
    editor->insertPlainText(text);
}

} // namespace

class FirstRunTest : public QObject {
    Q_OBJECT

private slots:
    void aRecognisedSiteLeadsToTheFirstAnswer() {
        Console console("pay");
        addFirstReaders(console.world);
        const QString path = connectForTheFirstTime(console, console.world.databaseUrl());
        EVENTUALLY_SHOWS(console.get("firstRun"), "This looks like Pay");
        console.screenshot("first-run-recognised");
        Console::press(Qt::Key_Return);
        EVENTUALLY_SHOWS(console.get("agreement"), "6 of 7 readers agree with Stripe");
        console.screenshot("first-run-access");
        console.click("status-past_due");
        EVENTUALLY_SHOWS(console.get("agreement"), "5 of 7");
        console.click("status-past_due");
        console.click("next");
        EVENTUALLY(Console::dialog() == nullptr);
        EVENTUALLY_SHOWS(console.page(), "locked@example.test");
        EVENTUALLY_SHOWS(console.page(), "No access");
        QVERIFY(ConfigFile::read(path).configuration({}).access.isEmpty());
        QCOMPARE(QFileInfo(path).dir().entryList(QDir::Files), QStringList("config.toml"));
        QVERIFY(console.world.db().value("select to_regnamespace('readerdesk')").isNull());
    }

    void aHomeGrownSiteGetsADraftToEdit() {
        Console console("own-flag");
        addFirstReaders(console.world);
        const QString path = connectForTheFirstTime(console, console.world.databaseUrl());
        EVENTUALLY_SHOWS(console.get("firstRun"), "The flag users.is_pro gives access");
        console.screenshot("first-run-draft");

        replaceInProfile(console, R"("is_pro")", R"("is_prro")");
        console.click("next");
        EVENTUALLY_SHOWS(console.get("profileProblem"), "is_prro");
        console.screenshot("first-run-bad-profile");
        replaceInProfile(console, R"("is_prro")", R"("is_admin")");
        console.click("next");
        EVENTUALLY_SHOWS(console.get("checks"), "looks wrong");
        console.screenshot("first-run-failed-check");
        console.click("back");
        replaceInProfile(console, R"("is_admin")", R"("is_pro")");
        console.click("next");
        EVENTUALLY_SHOWS(console.get("agreement"), "6 of 7");
        console.click("status-trialing");
        console.click("next");
        EVENTUALLY(Console::dialog() == nullptr);
        EVENTUALLY_SHOWS(console.page(), "locked@example.test");

        const Configuration saved = ConfigFile::read(path).configuration({});
        QCOMPARE(saved.access.statuses, QStringList("active"));
        QVERIFY(store::readProfileFile(saved.profilePath).contains("is_pro"));

        console.find<QAction>("siteAndAccess")->trigger();
        replaceInProfile(console, "[traits]", "# Checked\n[traits]");
        console.click("next");
        console.get("agreement");
        console.click("next");
        EVENTUALLY(Console::dialog() == nullptr);
        QVERIFY(store::readProfileFile(saved.profilePath).contains("# Checked"));
    }

    void aConfiguredWindowOffersItWhereNoProfileFits() {
        Console console("own-team");
        addFirstReaders(console.world);
        console.stripeKey = "";
        console.openFile(console.world.writeConfig());
        EVENTUALLY_SHOWS(console.get("profileBanner"), "which tables");
        console.screenshot("first-run-offered");
        console.click("noticeButton");
        EVENTUALLY_SHOWS(console.get("firstRun"), "team_members");
        console.click("next");
        EVENTUALLY_SHOWS(console.get("checks"), "Only the site's own values were checked");
        console.screenshot("first-run-no-key");
        console.click("next");
        EVENTUALLY(console.workspace().installation());
        QVERIFY(!textIn(console.window()).contains("which tables"));
    }

    void aWrongDatabaseLeadsBackToTheConnection() {
        Console console("own-flag");
        console.world.db().run("alter table users drop is_pro cascade");
        connectForTheFirstTime(console, console.world.databaseUrl() + "_absent");
        EVENTUALLY_SHOWS(console.get("firstRun"), "That did not work");
        console.screenshot("first-run-no-database");
        console.click("back");
        console.type("database.url", console.world.databaseUrl());
        console.click("save");
        EVENTUALLY_SHOWS(console.get("firstRun"), "none found");
        console.screenshot("first-run-nothing-fits");
    }

    void oneOfTwoIntegrationsIsChosen() {
        Console console("supabase-sync");
        console.world.db().run("alter schema stripe rename to first; create schema second;"
                               "create table second.customers (like first.customers);"
                               "create table second.subscriptions (like first.subscriptions)");
        const QString path = connectForTheFirstTime(console, console.world.databaseUrl());
        EVENTUALLY_SHOWS(console.get("firstRun"), "several integrations");
        console.click("next");
        console.get("agreement");
        console.click("next");
        EVENTUALLY(Console::dialog() == nullptr && console.workspace().installation());
        QCOMPARE(ConfigFile::read(path).configuration({}).sourceNames.value("schema"), "first");
    }
};

READERDESK_TEST(FirstRunTest)

} // namespace readerdesk::testing

#include "first_run_test.moc"
