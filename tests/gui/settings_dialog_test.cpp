#include "models/core/files.h"
#include "tests/gui/console.h"

#include <QAction>
#include <QDir>
#include <QLineEdit>
#include <QTabWidget>

using namespace readerdesk;
using namespace readerdesk::testing;

namespace {

/// Stripe's address comes first, so that nothing can go anywhere but to the simulator.
void enterConnection(Console& console, const QString& databaseUrl, const QString& key) {
    auto* tabs = console.get<QTabWidget>("settingsForm");
    tabs->setCurrentIndex(tabs->count() - 1);
    console.type("stripe.api_base", console.world.stripeUrl());
    tabs->setCurrentIndex(0);
    console.type("database.url", databaseUrl);
    console.type("stripe-api-key", key);
}

QString openWithoutConfiguration(Console& console) {
    console.stripeKey = "";
    QString path = console.world.folder() + "/first/config.toml";
    console.openFile(path);
    return path;
}

QString textOfFile(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace

class SettingsDialogTest : public QObject {
    Q_OBJECT

private slots:
    void theFirstRunConnectsAndKeepsSecretsOutOfTheFile() {
        Console console;
        const QString login = console.world.addLogin("ada", sandbox::Cluster::onlooker, "p@ss word");
        const QString path = openWithoutConfiguration(console);
        console.get("settingsDialog");
        console.screenshot("settings-first-run");
        const QString key = console.world.stripe().readOnlyKey();
        enterConnection(console, console.world.databaseUrl(login).replace("ada@", "ada:p%40ss%20word@"), key + " \n");
        console.click("test");
        EVENTUALLY_SHOWS(console.find("databaseResult"), "Connected as ada");
        EVENTUALLY_SHOWS(console.find("stripeResult"), "The key works, in test mode. Events go to");
        console.screenshot("settings-tested");

        console.click("save");
        EVENTUALLY(textIn(console.find("login")).contains(QRegularExpression(R"(ada\W+read-only)")));
        QCOMPARE(textIn(console.find("environment")), "production");
        QVERIFY(!textOfFile(path).contains(key) && !textOfFile(path).contains("p%40ss"));

        console.openFile(path);
        EVENTUALLY(textIn(console.find("login")).contains(QRegularExpression(R"(ada\W+read-only)")));
        QCOMPARE(console.workspace().session()->configuration.stripe.key, key);
    }

    void eachSideNamesItsOwnTrouble() {
        Console console;
        console.world.subscribe(console.world.reader(), sandbox::day);
        const QString login = console.world.addLogin("ada", sandbox::Cluster::onlooker, "right");
        openWithoutConfiguration(console);
        enterConnection(console, console.world.databaseUrl(login), "rk_test_wrong");
        console.type("database-password", "wrong");
        console.click("test");
        EVENTUALLY_SHOWS(console.find("databaseResult"), "password");
        EVENTUALLY_SHOWS(console.find("stripeResult"), "key");
        console.screenshot("settings-trouble");

        console.type("database-password", "right");
        QVERIFY(!console.find("databaseResult")->isVisible());
        for (const auto& [key, said] : {std::pair(QString("pk_test_1"), "sk_ or rk_"),
                                        {console.world.stripe().otherModeKey(), "Use a test key"},
                                        {QString(), "There is no key"}}) {
            console.type("stripe-api-key", key);
            console.click("test");
            EVENTUALLY_SHOWS(console.find("stripeResult"), said);
        }

        console.world.db().run("revoke select on outbox_events from onlooker");
        console.click("test");
        EVENTUALLY_SHOWS(console.find("databaseResult"), "outbox");
    }

    void savesNothingThatCouldNotBeRead() {
        Console console;
        const QString path = openWithoutConfiguration(console);
        console.click("save");
        EVENTUALLY_SHOWS(console.find("problem"), "Enter the address");
        enterConnection(console, console.world.databaseUrl(), {});
        console.type("stripe.webhook_endpoint", "whsec_1");
        console.click("save");
        EVENTUALLY_SHOWS(console.find("problem"), "starts with we_");
        QVERIFY(!QFile::exists(path));
        Console::press(Qt::Key_Escape);
        EVENTUALLY(Console::dialog() == nullptr);
        EVENTUALLY_SHOWS(console.page(), "Welcome");
        console.screenshot("window-welcome");
    }

    void withoutAKeychainTheKeyLastsForThisRun() {
        Console console;
        console.keychain.problem = "No keychain answers here.";
        const QString path = openWithoutConfiguration(console);
        enterConnection(console, console.world.databaseUrl(), console.world.stripeKey());
        console.click("save");
        EVENTUALLY_SHOWS(console.find("keychainBanner"), "STRIPE_API_KEY");
        QCOMPARE(console.workspace().session()->configuration.stripe.key, console.world.stripeKey());
        QVERIFY(!textOfFile(path).contains("keychain") && !textOfFile(path).contains(console.world.stripeKey()));
    }

    void editsTheAccessRuleAndSaysWhenSetupOverridesIt() {
        Console console;
        console.open(Role::None, {.after = "[reconcile]\nmax_changes = 7"});
        Console::press(Qt::CTRL | Qt::Key_Comma);
        console.get<QTabWidget>("settingsForm")->setCurrentIndex(1);
        QVERIFY(!console.find("storedRule")->isVisible());
        console.click("status-unpaid");
        console.click("save");
        EVENTUALLY(Console::dialog() == nullptr && console.workspace().installation());
        QCOMPARE(console.workspace().installation()->rule.statuses, QStringList({"trialing", "active", "past_due"}));
        QCOMPARE(console.workspace().session()->configuration.reconcile.maxChanges, 7);

        console.open(Role::Support);
        console.find<QAction>("settings")->trigger();
        console.get<QTabWidget>("settingsForm")->setCurrentIndex(1);
        EVENTUALLY_SHOWS(console.find("storedRule"), "overrides");
        console.screenshot("settings-rule");
    }

    void savingKeepsCommentsAndLeavesAReplacedPasswordNowhere() {
        Console console;
        const QString url = console.world.databaseUrl(console.world.addLogin("ada", sandbox::Cluster::onlooker, "new"));
        const QString path = console.world.folder() + "/commented.toml";
        const QString text = "# Ask on call\n[stripe]\napi_base = '%1'\n\n[database]\nurl = \"%2\" # The replica\n";
        const QString before = text.arg(console.world.stripeUrl(), QString(url).replace("ada@", "ada:old@"));
        writeFile(path, before.toUtf8(), Audience::Everyone);
        writeFile(path + ".bak", before.toUtf8());
        qputenv("PGPASSWORD", "another environment's");
        console.openFile(path);
        EVENTUALLY(console.workspace().connectionFailure());
        console.find<QAction>("settings")->trigger();
        console.type("database-password", "new");
        console.click("save");
        EVENTUALLY(textIn(console.find("login")).contains(QRegularExpression(R"(ada\W+read-only)")));
        QCOMPARE(textOfFile(path), "keychain = [\"database-password\"]\n" + text.arg(console.world.stripeUrl(), url));
        QCOMPARE(textOfFile(path + ".bak"), text.arg(console.world.stripeUrl(), url));
        QVERIFY(!(QFile::permissions(path) & (QFile::ReadGroup | QFile::ReadOther)));
    }

    void aSaveThatFailsSaysSoAndChangesNothing() {
        Console console;
        const QString path = openWithoutConfiguration(console);
        enterConnection(console, console.world.databaseUrl(), console.world.stripeKey());
        console.click("save");
        console.click("later");
        EVENTUALLY(console.workspace().installation());
        const auto stored = console.keychain.entries;

        console.find<QAction>("settings")->trigger();
        console.type("stripe-api-key", "");
        console.keychain.problem = "The keychain refused access.";
        console.click("save");
        EVENTUALLY_SHOWS(console.find("problem"), "still holds the old secrets");
        console.screenshot("settings-not-saved");

        console.keychain.problem.clear();
        QVERIFY(QFile::remove(path) && QDir().mkdir(path));
        console.click("save");
        EVENTUALLY_SHOWS(console.find("problem"), "config.toml");
        QCOMPARE(console.keychain.entries, stored);
    }

    void aPasswordInTheFilesAddressIsUsedAndNotShown() {
        Console console;
        const QString url =
            console.world.databaseUrl(console.world.addLogin("bea", sandbox::Cluster::onlooker, "Zq8v"));
        const QString inFile = QString(url).replace("bea@", "bea:Zq8v@");
        console.openFile(console.world.writeConfig({.after = "[environments.own.database]\nurl = '" + inFile + "'"}),
                         "own");
        console.find<QAction>("settings")->trigger();
        QCOMPARE(console.get<QLineEdit>("database.url")->text(), url);
        console.click("test");
        EVENTUALLY_SHOWS(console.find("databaseResult"), "Connected as bea");
        console.screenshot("settings-password-in-file");

        console.type("database-password", "another");
        console.click("test");
        EVENTUALLY_SHOWS(console.find("databaseResult"), "did not accept");

        console.get<QLineEdit>("database-password")->clear();
        console.type("database.url", QString(url).replace("127.0.0.1", "localhost"));
        console.click("test");
        EVENTUALLY_SHOWS(console.find("databaseResult"), "Connected as bea");
    }

    void addsAndRemovesAnEnvironment() {
        Console console;
        const QString login = console.world.addLogin("stager");
        console.open(Role::None);
        console.find<QAction>("newEnvironment")->trigger();
        console.type("database.url", console.world.databaseUrl(login));
        console.click("save");
        EVENTUALLY_SHOWS(console.find("problem"), "a name");
        console.type("environmentName", "staging");
        console.click("save");
        console.click("later");
        EVENTUALLY_SHOWS(console.find("login"), "stager");

        console.find<QAction>("settings")->trigger();
        console.click("remove");
        console.click("noticeButton");
        EVENTUALLY_SHOWS(console.find("login"), "onlooker");
        QVERIFY(console.find<QAction>("environment-staging") == nullptr);
    }
};

READERDESK_TEST(SettingsDialogTest)
#include "settings_dialog_test.moc"
