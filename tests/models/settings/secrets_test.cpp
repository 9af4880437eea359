#include "tests/models/settings/scratch_config.h"
#include "tests/support/memory_keychain.h"
#include "tests/support/runner.h"

using namespace readerdesk;
using namespace readerdesk::testing;

namespace {

const QByteArray keyInKeychain = "keychain = ['stripe-api-key']\n[database]\nurl = 'a'\n[environments.staging]\n";

} // namespace

class SecretsTest : public QObject {
    Q_OBJECT

private slots:
    void init() { forgetGivenSecrets(); }

    void cleansPastedKeys() {
        for (const QString pasted :
             {"rk_test_1", " rk_test_1\r\n", "\"rk_test_1\"", "\u200Brk_test_1\u00A0", "“rk_test_1”",
              "export STRIPE_API_KEY='rk_test_1'", "Bearer rk_test_1", "rk_te\nst_1"}) {
            QCOMPARE(cleanedSecret(Secret::StripeKey, pasted), "rk_test_1");
        }
        QCOMPARE(cleanedSecret(Secret::DatabasePassword, " 'a b' \r\n"), " 'a b' ");
    }

    void takesThePasswordOutOfAnAddress() {
        const auto split = [](const QString& pasted) {
            const PastedAddress address = splitDatabaseAddress(pasted);
            return address.url + " | " + address.password;
        };
        QCOMPARE(split("postgresql://ada@db:5432/billing"), "postgresql://ada@db:5432/billing | ");
        QCOMPARE(split("DATABASE_URL=\"postgres://ada:p%40s@s@db:1/b\"\n"), "postgres://ada@db:1/b | p@s@s");
        QCOMPARE(split("postgres://ada:12/a@b?c@db:1/b?user=a@b"), "postgres://ada@db:1/b?user=a@b | 12/a@b?c");
        QCOMPARE(split("postgres://ada:a b/\"c#@db/b"), "postgres://ada@db/b | a b/\"c#");
        QCOMPARE(split("postgres://db:5432/b from ada@site"), "postgres://db:5432/b | ");
        QCOMPARE(split("postgres://db:5432/b?user=a@b"), "postgres://db:5432/b?user=a@b | ");
        QCOMPARE(split("postgres://db/b?password=x&sslmode=require"), "postgres://db/b?sslmode=require | x");
        QCOMPARE(split("postgres://db/b?user=a&password=x"), "postgres://db/b?user=a | x");
        QCOMPARE(split("host=db password='a \\'b' user=ada"), "host=db user=ada | a 'b");
        QCOMPARE(split("host=db sslpassword=y password=x"), "host=db sslpassword=y | x");
    }

    void theKeychainWinsOverAVariableAndThatOverACredential() {
        const ScratchConfig config(keyInKeychain);
        MemoryKeychain keychain;
        keychain.entries[config.read().keychainEntry({})] = {{Secret::StripeKey, "rk_test_stored"}};
        const auto key = [&](const QString& environment) {
            return loadConfiguration(config.path, environment, keychain).configuration.stripe.key;
        };
        writeFile(config.folder.filePath("stripe-api-key"), "rk_test_credential\n");
        qputenv("CREDENTIALS_DIRECTORY", config.folder.path().toUtf8());
        QCOMPARE(key("staging"), "rk_test_credential");
        qputenv("STRIPE_API_KEY", "rk_test_variable");
        QCOMPARE(key("staging"), "rk_test_variable");
        QCOMPARE(key({}), "rk_test_stored");
        keychain.problem = "Locked.";
        QCOMPARE(key({}), "");
    }

    void aSharedPasswordNeverGoesWhereThereIsAnOwnOne() {
        const QByteArray own = "[environments.own]\nkeychain = ['database-password']\ndatabase.url = 'a'\n";
        const ScratchConfig config(own + "[environments.plain.database]\nurl = 'b'\n"
                                         "[environments.service.database]\nurl = 'service=billing'\n");
        MemoryKeychain keychain;
        keychain.entries[config.read().keychainEntry("own")] = {{Secret::DatabasePassword, "its own"}};
        qputenv("PGPASSWORD", "shared");
        const auto password = [&](const QString& path, const QString& environment) {
            return loadConfiguration(path, environment, keychain).configuration.database.password;
        };
        QCOMPARE(password(config.path, "own"), "its own");
        QCOMPARE(password(config.path, "plain"), "shared");
        QCOMPARE(password(config.path, "service"), "");
        keychain.problem = "Locked.";
        QCOMPARE(password(config.path, "own"), "");
        QCOMPARE(password(ScratchConfig(own).path, "own"), "shared");
    }

    void anEnvironmentsOwnAlertAddressWins() {
        const ScratchConfig config("database.url = 'a'\nreconcile.alert_webhook = 'https://example.test/top'\n"
                                   "[environments.own.reconcile]\nalert_webhook = 'https://example.test/own'\n");
        MemoryKeychain keychain;
        qputenv("READERDESK_ALERT_WEBHOOK", "https://example.test/shared");
        QVERIFY(loadConfiguration(config.path, "own", keychain).configuration.reconcile.alertWebhook.endsWith("own"));
        QVERIFY(loadConfiguration(config.path, {}, keychain).configuration.reconcile.alertWebhook.endsWith("shared"));
    }

    void noEnvironmentGetsAnothersSecrets() {
        const ScratchConfig config(keyInKeychain);
        MemoryKeychain keychain;
        keychain.entries[config.read().keychainEntry({})] = {{Secret::StripeKey, "rk_live_stored"}};
        QCOMPARE(loadConfiguration(config.path, "staging", keychain).configuration.stripe.key, "");
        QCOMPARE(keychain.reads, 0);
    }

    void goesOnWithoutAKeychainAndNamesTheVariable() {
        const ScratchConfig config("keychain = ['stripe-api-key']\n[database]\nurl = 'a'\n");
        MemoryKeychain keychain;
        keychain.problem = "No keychain.";
        QCOMPARE(loadConfiguration(config.path, {}, keychain).warning,
                 "No keychain. You can set STRIPE_API_KEY in the environment instead.");
        keychain.hangs = true;
        const LoadedConfiguration loaded = loadConfiguration(config.path, {}, keychain, 10ms);
        QVERIFY(loaded.warning.contains("did not answer in time"));
        QCOMPARE(loaded.configuration.database.url, "a");
    }

    void refusesAnAlertAddressThatIsNotSafe() {
        qputenv("READERDESK_ALERT_WEBHOOK", "https://hooks.example.test/a?b=c\n");
        QCOMPARE(withSecrets({}).reconcile.alertWebhook, "https://hooks.example.test/a?b=c");
        qputenv("READERDESK_ALERT_WEBHOOK", "http://hooks.example.test/SECRET");
        const QString message = failureOf([] { withSecrets({}); }).message;
        QVERIFY(message.contains("READERDESK_ALERT_WEBHOOK") && !message.contains("SECRET"));
    }
};

READERDESK_TEST(SecretsTest)
#include "secrets_test.moc"
