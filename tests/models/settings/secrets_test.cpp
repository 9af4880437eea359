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
        QCOMPARE(split("postgres://db/b?password=x&sslmode=require"), "postgres://db/b?sslmode=require | x");
        QCOMPARE(split("postgres://db/b?user=a&password=x"), "postgres://db/b?user=a | x");
        QCOMPARE(split("host=db password='a \\'b' user=ada"), "host=db user=ada | a 'b");
        QCOMPARE(split("host=db sslpassword=y password=x"), "host=db sslpassword=y | x");
    }

    void aVariableWinsOverACredentialAndThatOverTheKeychain() {
        const ScratchConfig config(keyInKeychain);
        MemoryKeychain keychain;
        keychain.entries[config.read().keychainEntry({})] = {{Secret::StripeKey, "rk_test_stored"}};
        const auto key = [&] { return loadConfiguration(config.path, {}, keychain).configuration.stripe.key; };
        QCOMPARE(key(), "rk_test_stored");

        writeFile(config.folder.filePath("stripe-api-key"), "rk_test_credential\n");
        qputenv("CREDENTIALS_DIRECTORY", config.folder.path().toUtf8());
        QCOMPARE(key(), "rk_test_credential");
        qputenv("STRIPE_API_KEY", "rk_test_variable");
        QCOMPARE(key(), "rk_test_variable");
        QCOMPARE(keychain.reads, 1);
    }

    void noEnvironmentGetsAnothersSecrets() {
        const ScratchConfig config(keyInKeychain);
        MemoryKeychain keychain;
        keychain.entries[config.read().keychainEntry({})] = {{Secret::StripeKey, "rk_live_stored"}};
        QCOMPARE(loadConfiguration(config.path, "staging", keychain).configuration.stripe.key, "");
        QCOMPARE(keychain.reads, 0);
    }

    void goesOnWithoutAKeychainAndNamesTheVariable() {
        const ScratchConfig config(keyInKeychain);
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
