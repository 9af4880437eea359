#include "models/store/postgres/address.h"
#include "tests/support/runner.h"
#include "tests/support/thrown.h"

#include <QScopeGuard>
#include <QTemporaryFile>

namespace readerdesk::testing {

class AddressTest : public QObject {
    Q_OBJECT

private slots:
    void tlsIsRequiredOfAnotherMachineUnlessSomebodyChose_data() {
        QTest::addColumn<QString>("url");
        QTest::addColumn<QString>("variable");
        QTest::addColumn<QString>("sslmode");
        const auto row = [](const char* url, const char* variable, const char* sslmode) {
            QTest::addRow("%s %s", url, variable) << url << variable << sslmode;
        };
        row("postgresql://db.example.test/billing", "", "require");
        row("host=192.0.2.1", "", "require");
        row("host=localhost,db.example.test", "", "require");
        row("host=localhost hostaddr=192.0.2.1", "", "require");
        row("dbname=billing", "PGHOST=db.example.test", "require");
        row("service=remote", "", "require");
        row("dbname=billing", "PGSERVICE=remote", "require");
        row("postgresql://db.example.test/billing?sslmode=prefer", "", "prefer");
        row("host=db.example.test", "PGSSLMODE=prefer", "");
        row("service=verified", "", "");
        row("service=tunnelled", "", "");
        row("postgresql://localhost/billing", "", "");
        row("postgresql://[::1]:5432,127.0.0.2/billing", "", "");
        row("host=/run/postgresql", "", "");
        row("dbname=billing", "", "");
    }

    void tlsIsRequiredOfAnotherMachineUnlessSomebodyChose() {
        QFETCH(QString, url);
        QFETCH(QString, variable);
        QTemporaryFile services;
        QVERIFY(services.open());
        services.write("[remote]\nhost=db.example.test\n[verified]\nhost=db.example.test\nsslmode=verify-full\n"
                       "[tunnelled]\nhost=db.example.test\nsslmode=disable\n");
        services.close();
        const QByteArray name = variable.section('=', 0, 0).toUtf8();
        const auto restore = qScopeGuard([&] {
            qunsetenv("PGSERVICEFILE");
            qunsetenv(name.constData());
        });
        qputenv("PGSERVICEFILE", services.fileName().toUtf8());
        qputenv(name.constData(), variable.section('=', 1).toUtf8());
        QTEST(store::addressOf({url}).options.value("sslmode"), "sslmode");
    }

    void anotherLibrarysUrlMeansWhatItMeansThere() {
        const auto optionsOf = [](const QString& url) { return store::addressOf({url}).options; };
        const QString plain = "postgresql://ada@db/billing";
        for (const QString url :
             {"postgres://ada@db/billing?pool=5&encoding=unicode&variables%5Bstatement_timeout%5D=1",
              "postgis://ada@db/billing?prepared_statements=false",
              "postgresql://ada@db/billing?schema=public&connection_limit=1&pgbouncer=true",
              "postgres://ada@db/billing?sslmode=require&supa=base-pooler.x",
              "postgres://ada@db/billing?sslmode=no-verify", "postgresql+psycopg://ada@db/billing",
              "jdbc:postgresql://db/billing?user=ada&ssl=true"}) {
            QCOMPARE(optionsOf(url), optionsOf(plain));
        }
        QCOMPARE(optionsOf(plain + "?sslaccept=strict&sslmode=require&sslcert=ca.pem"),
                 optionsOf(plain + "?sslmode=verify-full&sslrootcert=ca.pem"));
        QCOMPARE(optionsOf("postgresql://ada:a?pool=1@db/billing")["password"], "a?pool=1");
    }

    void anUnknownParameterIsNamedUnlessItMayBePartOfAPassword() {
        const auto refusalOf = [](const QString& url) { return failureOf([&] { store::addressOf({url}); }).message; };
        QVERIFY(refusalOf("postgresql://db/billing?pool=5&sslmod=verify-full").contains("know: sslmod."));
        for (const QString url :
             {"postgresql://db/billing?password=a&cret=b", "postgresql://ada:a/b?cret=b@db/billing"}) {
            QVERIFY(!refusalOf(url).isEmpty() && !refusalOf(url).contains("cret"));
        }
    }

    void aPasswordThatSpillsIsSentNowhere() {
        for (const char* url : {"postgresql://ada:se/cret@db/billing", "postgresql://ada:12/cret@db/billing",
                                "postgresql://ada:se@cret@db/billing", "postgresql://ada@site:se/cret@db/billing"}) {
            QCOMPARE(failureOf([&] { store::addressOf({url}); }).code, "bad_configuration");
        }
        QCOMPARE(store::addressOf({"postgresql://ada:se%2Fc%40t@db/billing"}).options["password"], "se/c@t");
        QCOMPARE(store::addressOf({"postgresql://db:5432/billing?user=ada@site"}).options["user"], "ada@site");
    }
};

READERDESK_TEST(AddressTest)

} // namespace readerdesk::testing

#include "address_test.moc"
