#include "app/sandbox/resource.h"
#include "models/core/files.h"
#include "models/core/parallel.h"
#include "models/wording/source/source_text.h"
#include "models/workflows/session/describe_source.h"
#include "tests/support/site_checks.h"

namespace readerdesk::testing {

class SiteProfileTest : public QObject {
    Q_OBJECT

    static void useText(Publisher& w, const QString& text) {
        const QString path = w.folder() + "/own.toml";
        writeFile(path, text.toUtf8());
        w.configure = [path](Configuration& c) { c.profilePath = path; };
    }

    static void addTablesOf(Publisher& w, const QString& site) {
        w.db().run(QString::fromUtf8(sandbox::sandboxResource("sites/" + site + "/tables.sql")) +
                   "; grant select on all tables in schema public to onlooker");
    }

private slots:
    void aSessionContactsNothingAndResolvesOnce() {
        Publisher w;
        workflows::Session session(w.configurationFor(sandbox::Cluster::onlooker));
        const workflows::Context idle(session);
        QCOMPARE(session.database.roundTrips(), 0);
        QVERIFY(session.knownVocabulary().words.name.isEmpty());
        const QStringList names = mapInParallel(QList<int>{1, 2, 3, 4}, {}, [&](int /*task*/) {
            return workflows::Context(session).vocabulary().words.name;
        });
        QCOMPARE(distinct(names), QStringList{"billing"});
        QCOMPARE(session.database.roundTrips(), 2);
    }

    void aFailureIsTriedAgain() {
        Publisher w;
        w.db().run("revoke select on subscriptions from onlooker");
        const workflows::Context& context = w.as(Role::None);
        QCOMPARE(failureOf([&] { context.vocabulary(); }).code, "missing_privilege");
        w.db().run("grant select on subscriptions to onlooker");
        QVERIFY(context.vocabulary().hasOutbox);
    }

    void theStoredProfileGovernsADesktopWithoutOne() {
        Publisher w;
        useText(w, "handler = 'ours'");
        const QString agent = w.login(Role::Support);
        w.configure = [](Configuration&) {};
        QCOMPARE(profileOf(w, agent).vocabulary.handler, "ours");
        QVERIFY(profileOf(w, agent).origin.isStored);
        useText(w, "");
        QCOMPARE(profileOf(w, agent).vocabulary.handler, "billing.webhooks");
    }

    void setupStoresTheNamesThatTheConfigurationGives() {
        Publisher w;
        const sandbox::Reader reader = w.reader();
        w.db().run("create schema paper; create schema archive; grant usage on schema paper, archive to onlooker");
        for (const QString& table : w.db().column("select tablename from pg_tables where schemaname = 'public'")) {
            w.db().run(QString("create table archive.%1 (like %1); alter table %1 set schema paper").arg(table));
        }
        QVERIFY(failureOf([&] { profileOf(w); }).message.contains("[source.names]"));
        w.configure = [](Configuration& c) { c.sourceNames = {{"schema", "paper"}}; };
        const QString agent = w.login(Role::Support);
        w.configure = [](Configuration&) {};
        QCOMPARE(workflows::openReader(w.asLogin(agent), reader.email).facts.stored.reader.id.text(), reader.id);
        QCOMPARE(workflows::describeSource(w.asLogin(agent)).integration(), "billing");
    }

    void twoIntegrationsAskForAChoice() {
        Publisher w("pay");
        addTablesOf(w, "better-auth");
        const auto refusal = failureOf([&] { profileOf(w); });
        QCOMPARE(refusal.code, "no_profile");
        QVERIFY(refusal.message.contains("better-auth in the schema public, pay in the schema public"));
        QVERIFY(refusal.message.contains("under [source]"));
        w.configure = [](Configuration& c) { c.integration = "pay"; };
        QCOMPARE(profileOf(w).origin.alsoMatching, QStringList{"better-auth"});
        w.configure = [](Configuration& c) { c.integration = "paypal"; };
        QVERIFY(failureOf([&] { profileOf(w); }).message.contains("cashier, dj-stripe, pay"));
    }

    void billingComesFirst() {
        Publisher w;
        addTablesOf(w, "pay");
        const SourceReport report = workflows::describeSource(w.as(Role::None));
        QCOMPARE(report.integration(), "billing");
        QVERIFY(sourceAdvice(report).join(' ').contains("integration = \"pay\""));
    }

    void halfAnIntegrationSaysWhatIsLacking() {
        Publisher w("cashier");
        const sandbox::Reader reader = w.reader();
        w.db().run("alter table users rename to people; alter table people drop pm_last_four");
        const QString message = failureOf([&] { profileOf(w); }).message;
        QVERIFY2(message.contains("but not users(stripe_id)") && message.contains("source --draft"),
                 qPrintable(message));
        w.configure = [](Configuration& c) { c.sourceNames = {{"user_table", "people"}}; };
        QCOMPARE(storedFactsOf(w, reader.email).reader.id.text(), reader.id);
        w.configure = [](Configuration& c) { c.sourceNames = {{"user_table", "people"}, {"zone", "UTC"}}; };
        QVERIFY(failureOf([&] { profileOf(w); }).message.contains("time_zone"));
    }

    void twoQueriesAreEnough() {
        Publisher w("own-flag");
        const sandbox::Reader reader = w.reader();
        w.subscribe(reader, 9 * day);
        QCOMPARE(failureOf([&] { profileOf(w); }).code, "no_profile");
        useText(w, R"(traits.one_row_per_reader = true
            queries.readers = "select id, email, stripe_customer_id as customer_id from users;"
            queries.subscriptions = """select id, id as reader_id, null as stripe_id, null as period_end,
                                       case when is_pro then 'active' else 'canceled' end as status from users""")");
        QCOMPARE(profileOf(w).tables, QStringList{"users"});
        QCOMPARE(codeOf(w.lookUp(reader.email).verdict.cause), "healthy");
        const QString version = storedFactsOf(w, reader.email).rows.first().version;
        w.db().run("update users set is_pro = false");
        QVERIFY(storedFactsOf(w, reader.email).rows.first().version != version);
    }

    void listedPlansAreComparedByWhatTheSiteStores() {
        Publisher named("better-auth");
        useText(named, "plans.Digital = ['price_digital', 'price_annual']");
        QCOMPARE(named.as(Role::None).rules().catalogue.byPrice("price_annual")->id, "digital");
        QVERIFY(profileOf(named).vocabulary.stores.contains(Field::Plan));
        Publisher priced("cashier");
        useText(priced, "plans.Digital = ['price_digital', 'price_annual']");
        QCOMPARE(priced.as(Role::None).rules().catalogue.byPrice("price_annual")->id, "price_annual");
        QVERIFY(!profileOf(priced).vocabulary.traits.needsPlan);
    }

    void aFaultIsNamedWithItsMend_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("said");
        const auto readers = [](const QString& columns) {
            return QString("queries.readers = \"select %1 from customers\"").arg(columns);
        };
        const auto rows = [](const QString& columns) {
            return QString("queries.subscriptions = \"select id, status, id as stripe_id, %1 from subscriptions\"")
                .arg(columns);
        };
        QTest::newRow("syntax") << readers("id,, email") << "refuses queries.readers: syntax error";
        QTest::newRow("no such column") << readers("id, emial") << "\"customers.email\"";
        QTest::newRow("lacking column") << readers("id") << "queries.readers gives no column “email”";
        QTest::newRow("misspelt column") << readers("id, email, id as costumer_id") << "Did you mean “customer_id”?";
        QTest::newRow("placeholder") << readers("id, {{mail}}") << "queries.readers has {{mail}}";
        QTest::newRow("time") << rows("customer_id as reader_id, 5 as period_end") << "to_timestamp";
        QTest::newRow("flag") << rows("customer_id as reader_id, 1 as grants") << "“grants” as integer";
        QTest::newRow("key") << rows("1 as reader_id") << "queries.readers gives as uuid";
        QTest::newRow("table") << "queries.outbox = 'select * from gone'" << "outbox = \"\"";
        QTest::newRow("required") << "queries.readers = ''" << "needs a query “readers”";
        QTest::newRow("top key") << "handlr = 'x'" << "Did you mean “handler”?";
        QTest::newRow("trait") << "traits.zzzzzz = true" << "It takes: ";
        QTest::newRow("quoted flag") << "traits.needs_plan = 'false'" << "true or false";
        QTest::newRow("status") << "access.statuses = ['actve']" << "“actve”";
        QTest::newRow("base") << "based_on = 'rails'" << "stripe-sync, nothing";
        QTest::newRow("index") << "indexes.mine = 'customers ({{mail_key}})'" << "indexes.mine has {{mail_key}}";
        QTest::newRow("log") << "based_on = 'nothing'\nqueries.webhooks = 'select 1'" << "log = \"all\"";
    }

    void aFaultIsNamedWithItsMend() {
        QFETCH(const QString, text);
        QFETCH(const QString, said);
        Publisher w;
        useText(w, text);
        const QString message = failureOf([&] { profileOf(w); }).message;
        QVERIFY2(message.contains("own.toml") && message.contains(said), qPrintable(message));
    }

    void aLoginThatReadsOnlySomeTablesGetsItsAnswer_data() {
        QTest::addColumn<QString>("query");
        QTest::newRow("plans") << "plans";
        QTest::newRow("processor_webhooks") << "webhooks";
        QTest::newRow("outbox_events") << "outbox";
    }

    void aLoginThatReadsOnlySomeTablesGetsItsAnswer() {
        QFETCH(const QString, query);
        Publisher w;
        const sandbox::Reader payer = w.reader();
        w.subscribe(payer, 9 * day);
        const sandbox::Lapse lapse = w.lapsed(Fate::Lost);
        w.db().run(QString("revoke select on %1 from onlooker").arg(QTest::currentDataTag()));
        QCOMPARE(profileOf(w).vocabulary.unreadable, QStringList{query});
        QCOMPARE(w.why(payer), "healthy/none");
        QCOMPARE(codeOf(w.lookUp(lapse.reader.email).verdict.cause), "event_missing");
    }

    void onlyPostgresIsRead() {
        for (const char* url : {"mysql://app:hunter2@127.0.0.1/site", "sqlite:///db.sqlite3", "mysql2://127.0.0.1/site",
                                "/srv/site/db.sqlite3", "jdbc:mariadb://127.0.0.1/site", "file:./dev.db"}) {
            const QString message = failureOf([&] { store::Database({url}).read({"select 1"}, {}); }).message;
            QVERIFY2(message.contains("PostgreSQL only") && !message.contains("hunter2"), qPrintable(message));
        }
    }
};

READERDESK_TEST(SiteProfileTest)

} // namespace readerdesk::testing

#include "site_profile_test.moc"
