#include "app/cli/run.h"
#include "models/workflows/session/setup.h"
#include "tests/support/publisher.h"

#include <QFile>
#include <QJsonDocument>

namespace readerdesk::testing {

/// A database as 0.1.0 left it, with that version's two roles and a login in each.
class Released : public Publisher {
public:
    Released() {
        for (const char* role : {"readerdesk_support", "readerdesk_engineer"}) {
            if (db().value("select to_regrole($1)::text", {role}).isNull()) {
                db().run(QString("create role ") + role);
            }
        }
        db().run("grant readerdesk_support to readerdesk_engineer");
        addLogin("released_agent", "readerdesk_support");
        addLogin("released_engineer", "readerdesk_engineer");
        QFile dump(READERDESK_SOURCE "/tests/models/workflows/session/readerdesk-0.1.0.sql");
        if (!dump.open(QIODevice::ReadOnly)) {
            throw std::runtime_error("The dump is missing");
        }
        db().run("drop table subscriptions, customers, plans, processor_webhooks, outbox_events");
        sandbox::Database(databaseUrl("postgres")).run(QString::fromUtf8(dump.readAll()));
        db().run("grant select on all tables in schema public to onlooker");
        configure = [](Configuration& c) { c.access = {}; };
    }

    /// The rows of every table, and of the views that say what is in force, by the columns that 0.1.0 had.
    QStringList contents() {
        if (m_queries.isEmpty()) {
            m_queries = db().column(
                "select format('select %L || row(%s)::text from readerdesk.%I order by 1', table_name, "
                "string_agg(quote_ident(column_name), ', '), table_name) from information_schema.columns where "
                "table_schema = 'readerdesk' and table_name <> 'migrations' group by table_name");
        }
        QStringList rows = {fingerprint("subscriptions")};
        for (const QString& query : std::as_const(m_queries)) {
            rows += db().column(query);
        }
        return rows;
    }

    QJsonObject answer(const QString& login, const QStringList& arguments) {
        QString output;
        QTextStream stream(&output);
        cli::run(arguments + QStringList{"--json"}, {&stream, &stream},
                 [&](const QString&, const QString&) { return configurationFor(login); });
        return QJsonDocument::fromJson(output.toUtf8()).object();
    }

private:
    QStringList m_queries;
};

namespace {

/// Every definition and privilege of ours.
QStringList definitionsIn(Publisher& w) {
    return w.db().column(R"(
        with ours as (select * from pg_class where relnamespace = 'readerdesk'::regnamespace)
        select replace(line, readerdesk.role_name('support'), 'support') from (
            select pg_get_functiondef(oid) || coalesce(proacl::text, '')
              from pg_proc where pronamespace = 'readerdesk'::regnamespace
            union all select concat(relname, pg_get_viewdef(oid), pg_get_indexdef(oid)) from ours
            union all select concat_ws(' ', relname, grantee::regrole, privilege_type)
              from pg_class, aclexplode(relacl)
             where relnamespace in ('readerdesk'::regnamespace, 'public'::regnamespace) and grantee <> relowner
            union all select concat_ws(' ', attrelid::regclass, attname, attacl) from pg_attribute where attacl is not null
            union all select concat_ws(' ', table_name, column_name, data_type, is_nullable, column_default)
              from information_schema.columns where table_schema = 'readerdesk'
            union all select conname::text || contype::text from pg_constraint where conrelid in (select oid from ours)
            union all select pg_get_triggerdef(oid) from pg_trigger where not tgisinternal
            union all select name || sql from readerdesk.statements
            union all select max(version)::text from readerdesk.migrations) lines (line)
         order by 1)");
}

} // namespace

class UpgradeTest : public QObject {
    Q_OBJECT

private slots:
    void allThatWasStoredIsIntact() {
        Released w;
        const QStringList before = w.contents();
        for (const char* kept : {"entitlement_changes", "links", "exemptions", "open_holds", "reconciliation_runs",
                                 "reconciliation_touches", "stripe_events"}) {
            QVERIFY2(w.count(QString("readerdesk.") + kept) > 0, kept);
        }
        const QJsonObject done = w.answer("postgres", {"setup", "--yes"});
        QCOMPARE(done["schema_version"].toInt(), store::knownSchemaVersion());
        QCOMPARE(w.contents(), before);
        QVERIFY(done["logins"].toArray().contains(QJsonObject{{"login", "released_agent"}, {"role", "support"}}));
        QCOMPARE(done["roles"]["engineer"].toString(), "readerdesk_engineer");

        QVERIFY(QJsonDocument(w.answer("released_agent", {"runs"})).toJson().contains("sub_free"));
        const auto lapse = w.lapsed(Fate::Raise);
        QCOMPARE(outline(workflows::reconcileReader(w.asLogin("released_agent"), lapse.reader.id, approved).comparison),
                 "extend");
    }

    void anUpgradeEndsLikeAFreshInstall() {
        QStringList fresh;
        {
            Publisher w;
            w.setUp();
            fresh = definitionsIn(w);
        }
        Released w;
        w.setUp();
        QCOMPARE(definitionsIn(w), fresh);
        w.setUp();
        QCOMPARE(definitionsIn(w), fresh);
    }

    void untilThenItSaysSoAndObeysTheStoredRule() {
        Released w;
        const auto reader = w.lapsed(Fate::Raise).reader;
        w.configure = [](Configuration& c) { c.access = {.untilPeriodEnd = false}; };
        const QJsonObject verdict = w.answer("released_agent", {"why", reader.email});
        QCOMPARE(verdict["has_access"], QJsonValue(false));
        QVERIFY(verdict["notices"][0].toString().contains("readerdesk setup"));
        const QStringList before = w.contents();
        for (const QStringList& command : {QStringList{"reconcile", reader.email, "--yes", "--reason", "x"},
                                           {"reconcile", "--all", "--yes", "--reason", "x"},
                                           {"runs"}}) {
            const QJsonObject refusal = w.answer("released_engineer", command);
            QCOMPARE(refusal["error"]["code"].toString(), "not_set_up");
        }
        QCOMPARE(w.contents(), before);
    }

    void aRuleCountsAsStatedUnlessItIsTheDefault() {
        for (const bool untilPeriodEnd : {true, false}) {
            Released w;
            w.db().run("update readerdesk.settings set until_period_end = $1", {untilPeriodEnd});
            w.setUp();
            QCOMPARE(w.as(Role::None).installation().ruleIsStored, untilPeriodEnd);
        }
    }

    void aDatabaseThatSharedItsRolesGetsItsOwnWithTheSameLogins() {
        Released staging;
        Released production;
        const QJsonObject done = production.answer("postgres", {"setup", "--yes"});
        const QString support = done["roles"]["support"].toString();
        QCOMPARE(support, "readerdesk_support_" + production.databaseName());
        QVERIFY(done["logins"].toArray().contains(QJsonObject{{"login", "released_engineer"}, {"role", "engineer"}}));
        QCOMPARE(production.asLogin("released_agent").installation().role, Role::Support);
        QCOMPARE(production.asLogin("released_engineer").installation().role, Role::Engineer);

        const QString newcomer = staging.addLogin("staging_newcomer", "readerdesk_engineer");
        QCOMPARE(failureOf([&] { production.asLogin(newcomer).installation(); }).code, "missing_privilege");
        const QJsonObject kept = staging.answer("postgres", {"setup", "--yes"});
        QCOMPARE(kept["roles"]["support"].toString(), "readerdesk_support");
    }
};

READERDESK_TEST(UpgradeTest)

} // namespace readerdesk::testing

#include "upgrade_test.moc"
