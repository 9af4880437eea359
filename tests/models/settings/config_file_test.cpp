#include "tests/models/settings/scratch_config.h"
#include "tests/support/runner.h"

#include <QDir>
#include <QStringEncoder>

using namespace readerdesk;
using namespace readerdesk::testing;

namespace {

const QByteArray everySetting = "[database]\nurl = 'postgresql://a@db/billing'\nstatement_timeout_seconds = 5\n"
                                "[stripe]\napi_base = 'http://127.0.0.1:9/v1/'\naccount = ' acct_1 '\n"
                                "webhook_endpoint = 'https://dashboard.stripe.com/test/webhooks/we_123'\n"
                                "timeout_seconds = 3\nrequests_per_second = 7\n"
                                "[access]\nstatuses = ['active']\nuntil_period_end = true\ngrace_minutes = 90\n"
                                "[source]\nprofile = 'profiles/other.toml'\n"
                                "[reconcile]\nmax_revocations = 1\nmax_changes = 2\nnotice_repairs_per_hour = 3\n"
                                "alert_repairs_per_hour = 4\nmetrics_file = '/metrics/readerdesk.prom'\n"
                                "alert_webhook = 'https://hooks.example.test/x'\n";

const QByteArray twoEnvironments = "[database]\nurl = 'top'\n[access]\ngrace_minutes = 5\n"
                                   "[environments.staging]\ndatabase.url = 'stage'\n"
                                   "[environments.production.access]\ngrace_minutes = 9\n";

} // namespace

class ConfigFileTest : public QObject {
    Q_OBJECT

private slots:
    void readsEverySetting_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("plain") << everySetting;
        QTest::newRow("BOM and CRLF") << "\xEF\xBB\xBF" + QByteArray(everySetting).replace("\n", "\r\n");
        QStringEncoder encode(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
        QTest::newRow("UTF-16") << QByteArray(encode(QString(everySetting)));
    }

    void readsEverySetting() {
        QFETCH(QByteArray, text);
        const ScratchConfig config(text);
        const Configuration found = config.read().configuration({});
        QCOMPARE(found.database.url, "postgresql://a@db/billing");
        QVERIFY(found.database.statementTimeout == 5s);
        QCOMPARE(found.stripe.apiBase, "http://127.0.0.1:9");
        QCOMPARE(found.stripe.webhookEndpoint, "we_123");
        QCOMPARE(found.stripe.account, "acct_1");
        QVERIFY(found.stripe.timeout == 3s);
        QCOMPARE(found.stripe.requestsPerSecond, 7);
        QVERIFY(found.access.over({}) == AccessRule({"active"}, true, 90min));
        QCOMPARE(found.profilePath, config.folder.filePath("profiles/other.toml"));
        const ReconcileSettings& limits = found.reconcile;
        QCOMPARE(
            QList({limits.maxRevocations, limits.maxChanges, limits.noticeRepairsPerHour, limits.alertRepairsPerHour}),
            QList({1, 2, 3, 4}));
        QCOMPARE(limits.metricsFile, "/metrics/readerdesk.prom");
        QCOMPARE(limits.alertWebhook, "https://hooks.example.test/x");
    }

    void namesTheMistake_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("said");
        const auto row = [](const char* name, const QString& text, const QString& said) {
            QTest::newRow(name) << text << said;
        };
        row("key", "[access]\ngrace_minuts = 1", "Did you mean access.grace_minutes?");
        row("case", "[stripe]\napiBase = 'x'", "Did you mean stripe.api_base?");
        row("table", "[databse]\nurl = 'x'", "Did you mean url under [database]?");
        row("far", "[stripe]\ncolour = 1", "[stripe] takes: account, api_base");
        row("no heading", "database = 'x'", "Write it as a heading");
        row("environment table", "[environment.a.access]\nx = 1", "Did you mean environments?");
        row("in an environment", "[environments.a.access]\ngrace_minutes = -1", "environment a: access.grace_minutes");
        row("quoted flag", "[access]\nuntil_period_end = 'true'", "true or false, without quotes");
        row("fraction", "[access]\ngrace_minutes = 1.5", "a whole number from 0");
        row("huge", "[reconcile]\nmax_changes = 4294967297", "a whole number from 0");
        row("status", "[access]\nstatuses = ['trialling']", "Did you mean “trialing”?");
        row("no status", "[access]\nstatuses = []", "at least one status");
        row("mixed list", "[access]\nstatuses = ['active', 1]", "a list of");
        row("plain http", "[stripe]\napi_base = 'http://stripe.example.test'", "plain http://");
        row("login in address", "[stripe]\napi_base = 'https://SECRET@stripe.example.test'", "a bare address");
        row("signing secret", "[stripe]\nwebhook_endpoint = 'whsec_SECRET'", "starts with we_");
        row("key in the file", "[stripe]\napi_key = 'sk_test_SECRET'", "set STRIPE_API_KEY");
        row("password", "[database]\npassword = 'SECRET'", "set PGPASSWORD");
        row("syntax", "[database]\nurl = SECRET", "not valid TOML, at line 2");
        row("unquoted", "[database]\nurl = 1SECRET", "not valid TOML, at line 2");
        row("curly quotes", "[database]\nurl = “x”", "curly quotes");
        row("default", "default_environment = 'stagin'\n[environments.staging]", "Did you mean “staging”?");
        row("late default", "[access]\ndefault_environment = 'a'", "belongs at the top");
        row("too deep", QString("a.").repeated(100'000) + "b = 1", "in lines of up to");
    }

    void namesTheMistake() {
        QFETCH(QString, text);
        QFETCH(QString, said);
        const ScratchConfig config(text.toUtf8());
        const Thrown failure = failureOf([&] { config.read(); });
        QCOMPARE(failure.code, "bad_configuration");
        QVERIFY2(failure.message.startsWith(config.path) && failure.message.contains(said),
                 qPrintable(failure.message));
        QVERIFY(!failure.message.contains("SECRET"));
    }

    void laysAnEnvironmentOverTheRest() {
        const ConfigFile file = ScratchConfig(twoEnvironments).read();
        QCOMPARE(file.environments(), QStringList({"", "production", "staging"}));
        QCOMPARE(file.configuration({}).database.url, "top");
        QCOMPARE(file.configuration("staging").database.url, "stage");
        QVERIFY(file.configuration("staging").access.grace == 5min);
        QVERIFY(file.configuration("production").access.grace == 9min);
        QVERIFY(failureOf([&] { file.configuration("prod"); }).message.endsWith("Did you mean “production”?"));

        const ConfigFile chosen = ScratchConfig("default_environment = 'staging'\n" + twoEnvironments).read();
        QCOMPARE(chosen.configuration({}).environment, "staging");
    }

    void neverGuessesBetweenEnvironments() {
        const QByteArray one = "[environments.a.database]\nurl = 'a'\n";
        QCOMPARE(ScratchConfig(one).read().configuration({}).environment, "a");
        const ConfigFile two = ScratchConfig(one + "[environments.b.database]\nurl = 'b'\n").read();
        QCOMPARE(failureOf([&] { two.configuration({}); }).code, "unknown_environment");
    }

    void saysWhatIsMissing() {
        const ScratchConfig empty("");
        QVERIFY(failureOf([&] { empty.read().configuration({}); }).message.contains("names no database"));
        QVERIFY(failureOf([&] { ConfigFile::read(empty.path + "x").configuration({}); }).message.contains("no config"));
        QVERIFY(failureOf([&] { ConfigFile::read(empty.folder.path()); }).message.contains("cannot be read"));
    }

    void prefersTheOptionToTheVariable() {
        qputenv("READERDESK_CONFIG", "/from/variable.toml");
        QCOMPARE(ConfigFile::locate("~/given.toml"), QDir::home().filePath("given.toml"));
        QCOMPARE(ConfigFile::locate(), "/from/variable.toml");
        qunsetenv("READERDESK_CONFIG");
        QVERIFY(ConfigFile::locate().endsWith("/readerdesk/config.toml"));
    }

    void savingKeepsTheOtherSettings() {
        const ScratchConfig config("# Ask Ada\n" + twoEnvironments);
        ConfigFile file = config.read();
        writeFile(config.path, "# Ask Ada\n" + twoEnvironments + "[reconcile]\nmax_changes = 7\n");
        file.save("staging", {{"database.url", "é \"quoted\" \\"}, {"access.statuses", QStringList{"active"}}},
                  {"stripe-api-key"});

        const ConfigFile saved = config.read();
        QCOMPARE(saved.configuration("staging").database.url, "é \"quoted\" \\");
        QCOMPARE(saved.configuration("staging").access.over({}).statuses, QStringList{"active"});
        QCOMPARE(saved.keychainSecrets("staging"), QStringList{"stripe-api-key"});
        QCOMPARE(saved.configuration({}).database.url, "top");
        QCOMPARE(saved.configuration({}).reconcile.maxChanges, 7);
        QVERIFY(saved.configuration("production").access.grace == 9min);
    }

    void savingChangesOnlyTheEditedValueAndKeepsNoCopy() {
        const QByteArray before = "# Ask on call\n[stripe]\ntimeout_seconds = 3\n\n[database]\n"
                                  "url = \"postgres://a:SECRET@db/b\" # The replica\n";
        const ScratchConfig config(before);
        writeFile(config.path, before, Audience::Everyone);
        writeFile(config.path + ".bak", before);
        config.read().save({}, {{"database.url", "postgres://a@db/b"}}, {});
        QFile saved(config.path);
        QVERIFY(saved.open(QIODevice::ReadOnly));
        QCOMPARE(saved.readAll(), QByteArray(before).replace(":SECRET", ""));
        QVERIFY(!(saved.permissions() & (QFile::ReadGroup | QFile::ReadOther)));
        QCOMPARE(QDir(config.folder.path()).entryList(QDir::Files), (QStringList{"config.toml", "config.toml.bak"}));
        QFile old(config.path + ".bak");
        QVERIFY(old.open(QIODevice::ReadOnly));
        QCOMPARE(old.readAll(), QByteArray(before).replace(":SECRET", ""));
    }

    void addingAnEnvironmentKeepsTheDefault() {
        const QTemporaryDir folder;
        ConfigFile file = ConfigFile::read(folder.filePath("new/config.toml"));
        file.save("production", {{"database.url", "p"}}, {});
        file.save("earlier", {{"database.url", "e"}}, {});
        QCOMPARE(ConfigFile::read(file.path()).configuration({}).environment, "production");
        QCOMPARE(failureOf([&] { file.save("earlier", {{"stripe.account", "x"}}, {}); }).code, "bad_configuration");
        file.remove("production");
        QCOMPARE(ConfigFile::read(file.path()).configuration({}).environment, "earlier");
    }

    void savesIntoInlineTables() {
        const ScratchConfig config("environments = { a = { database = { url = 'a' } } }\n");
        config.read().save("a", {{"access.grace_minutes", 3}}, {});
        config.read().save("b", {}, {});
        QVERIFY(config.read().configuration("a").access.grace == 3min);
        QCOMPARE(config.read().environments(), QStringList({"a", "b"}));
    }

    void theManualListsEverySetting() {
        QFile manual(READERDESK_SOURCE "/docs/configuration.md");
        QVERIFY(manual.open(QIODevice::ReadOnly));
        const QString text = manual.readAll();
        for (const QString& name : settingNames()) {
            QVERIFY2(text.contains('`' + name + '`'), qPrintable(name));
        }
    }
};

READERDESK_TEST(ConfigFileTest)
#include "config_file_test.moc"
