#include "models/workflows/session/setup.h"
#include "tests/models/workflows/runs/runs.h"

#include <QDirIterator>
#include <QProcess>
#include <QRegularExpression>

namespace readerdesk::testing {

/// Databases as their hosts and their owners have set them up. Setup never has a superuser here.
class HostedTest : public QObject {
    Q_OBJECT

    /// Gives its warnings.
    static QString setUpAs(Publisher& w, const QString& login, bool indexes = false) {
        workflows::Context& context = w.asLogin(login);
        const workflows::SetupPlan plan = workflows::previewSetup(context, {.indexes = indexes});
        return (plan.warnings + workflows::applySetup(context, plan, false)).join(' ');
    }

    static QString loginIn(Publisher& w, const QString& role) {
        return w.addLogin(w.databaseName() + '_' + role,
                          w.db().value("select readerdesk.role_name($1)", {role}).toString());
    }

    static QString repairAs(Publisher& w, const QString& login, const sandbox::Reader& reader) {
        return outline(workflows::reconcileReader(w.asLogin(login), reader.email, approved).comparison);
    }

    static void addHistoryTrigger(Publisher& w, const QString& trigger) {
        w.db().run("create table history (id uuid); create function remember() returns trigger language plpgsql "
                   "as $$ begin insert into history values (new.id); return new; end $$;" +
                   trigger + " for each row execute function remember()");
    }

    static QString textOf(const QString& path) {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    }

private slots:
    void anOwnerSetsUpRepeatsAndRemoves_data() {
        QTest::addColumn<QString>("site");
        for (const QString& site : sandbox::Site::builtIn()) {
            QTest::newRow(qPrintable(site)) << site;
        }
    }

    void anOwnerSetsUpRepeatsAndRemoves() {
        QFETCH(QString, site);
        Publisher w(site);
        const sandbox::Reader leaver = w.reader();
        w.cancel(w.subscribe(leaver, 9 * day), day, Fate::Lost);
        QCOMPARE(setUpAs(w, w.owner()), "");
        QCOMPARE(setUpAs(w, "site_owner", true), "");
        const QString engineer = loginIn(w, "engineer");
        QCOMPARE(workflows::previewSetup(w.asLogin("site_owner"), {}).logins.keys(), QStringList{engineer});
        QCOMPARE(outline(workflows::applyRun(w.asLogin(engineer), {RunScope::All, usualBrakes}, approved)), "revoke");
        QVERIFY(!w.grants(leaver));

        const QString manual = textOf(READERDESK_SOURCE "/docs/actions.md");
        QProcess psql;
        psql.start(sandbox::Cluster::binFolder() + "/psql", {"-Xq", "-vON_ERROR_STOP=1", w.databaseUrl("site_owner")});
        psql.write(manual.section("### Removing it", 1).section("```", 1, 1).section('\n', 1).toUtf8());
        psql.closeWriteChannel();
        QVERIFY(psql.waitForFinished(-1));
        QVERIFY2(psql.exitCode() == 0, psql.readAllStandardError());
        QCOMPARE(
            w.db().column("select rolname::text from pg_roles where rolname like 'readerdesk%' union all "
                          "select oid::regclass::text from pg_class where oid::regclass::text like '%readerdesk%'"),
            QStringList());
    }

    void aGrantThatOnlyWarnsStopsSetupAndItsMendWorks() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Raise);
        const QString owner = w.owner();
        w.db().run("alter table plans owner to postgres; alter schema public owner to postgres;"
                   "revoke all on schema public from public, site_owner;"
                   "grant usage on schema public to site_owner; grant select on plans to site_owner");
        const Thrown refusal = failureOf([&] { setUpAs(w, owner); });
        QCOMPARE(refusal.code, "missing_privilege");
        QCOMPARE(w.count("pg_namespace where nspname = 'readerdesk'"), 0);
        w.db().run(refusal.message.section("run: ", 1));
        QCOMPARE(setUpAs(w, owner), "");
        QCOMPARE(repairAs(w, loginIn(w, "support"), lapse.reader), "extend");
    }

    void defaultPrivilegesOpenNothingOfOurs() {
        Publisher w;
        const QString owner = w.owner();
        for (const QString kind : {"tables", "sequences", "functions", "schemas"}) {
            w.db().run("alter default privileges for role site_owner grant all on " + kind + " to onlooker");
        }
        const auto opened = [&] {
            return w.db().column(
                "select name || ' ' || privilege_type from ("
                "select relname::text, relacl from pg_class where relnamespace = 'readerdesk'::regnamespace union all "
                "select proname, proacl from pg_proc where pronamespace = 'readerdesk'::regnamespace union all "
                "select nspname, nspacl from pg_namespace where nspname = 'readerdesk') ours (name, acl), "
                "aclexplode(acl) "
                "where grantee = 'onlooker'::regrole order by 1");
        };
        QVERIFY(setUpAs(w, owner).contains("default privileges would let onlooker read"));
        QCOMPARE(opened(), QStringList{"readerdesk USAGE"});
        w.db().run("grant select on readerdesk.actions to onlooker");
        setUpAs(w, owner);
        QCOMPARE(opened(), (QStringList{"actions SELECT", "readerdesk USAGE"}));
    }

    void indexesOutlastTheServersTimeLimits() {
        Publisher w;
        const QString owner = w.owner();
        w.db().run(QString("alter database %1 set statement_timeout = '1h'; alter database %1 set lock_timeout = '1h'")
                       .arg(w.databaseName()));
        w.db().run("create table seen (limits text); grant insert on seen to public;"
                   "create function see() returns event_trigger language plpgsql as $$ begin "
                   "if current_query() like 'create index concurrently%' then insert into public.seen values "
                   "(current_setting('statement_timeout') || current_setting('lock_timeout')); end if; end $$;"
                   "create event trigger see on ddl_command_end execute function see()");
        setUpAs(w, owner, true);
        QCOMPARE(w.db().column("select distinct limits from seen"), QStringList{"00"});
    }

    void aTriggerFindsTheSitesTables_data() {
        QTest::addColumn<QString>("trigger");
        QTest::newRow("at once") << "create trigger remember after update on subscriptions";
        QTest::newRow("deferred")
            << "create constraint trigger remember after update on subscriptions initially deferred";
    }

    void aTriggerFindsTheSitesTables() {
        QFETCH(QString, trigger);
        Publisher w;
        const auto lapse = w.lapsed(Fate::Raise);
        addHistoryTrigger(w, trigger);
        const QString owner = w.owner();
        w.db().run("revoke create on schema public from public");
        QCOMPARE(setUpAs(w, owner), "");
        const QString support = loginIn(w, "support");

        // Whoever can create there could have the trigger run code of their own, with the owner's rights.
        for (const QString& grantee : {QString("public"), support}) {
            w.db().run("grant create on schema public to " + grantee);
            const QString refusal = failureOf([&] { repairAs(w, support, lapse.reader); }).message;
            QVERIFY2(refusal.contains("trigger remember on public.subscriptions") && refusal.contains("REVOKE CREATE"),
                     qPrintable(refusal));
            w.db().run("revoke create on schema public from " + grantee);
        }
        QCOMPARE(repairAs(w, support, lapse.reader), "extend");
        QCOMPARE(w.count("history"), 1);
    }

    void aTriggerNeverMeetsTheCallersTemporaryTable() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Raise);
        setUpAs(w, w.owner());
        w.db().run("grant create on schema public to public");
        sandbox::Database support(w.databaseUrl(loginIn(w, "support")));
        const QVariantList request = {QJsonObject{{"reader_id", lapse.reader.id}, {"reason", "trying"}}};
        support.run("select readerdesk.apply_repairs($1)", request);
        support.run("create temporary table history (id uuid)");
        QVERIFY_THROWS_EXCEPTION(sandbox::SqlError, support.run("select readerdesk.apply_repairs($1)", request));
    }

    void backslashesMayBeEscapes() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Raise, w.reader("o'neil@example.test"));
        w.db().run("alter database " + w.databaseName() + " set standard_conforming_strings = off");
        QCOMPARE(setUpAs(w, w.owner(), true), "");
        workflows::reconcileReader(w.asLogin(loginIn(w, "support")), lapse.reader.email, {R"(it's in c:\new\)"});
        QVERIFY(w.grants(lapse.reader));
        QCOMPARE(w.db().value("select reason from readerdesk.actions"), R"(it's in c:\new\)");

        // Only the E form means the same either way.
        const QRegularExpression token(R"re(--.*|E'(?:[^'\\]|\\.|'')*'|('(?:[^']|'')*'))re");
        for (QDirIterator files(":/", {"*.sql"}, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
            const QString path = files.next();
            for (const QRegularExpressionMatch& match :
                 token.globalMatch(path.contains("sandbox") ? QString() : textOf(path))) {
                QVERIFY2(!match.captured(1).contains('\\'), qPrintable(path + ": " + match.captured()));
            }
        }
    }

    void theSchemaThatAUrlNamesIsTheOneRead() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Raise);
        w.db().run("create schema \"Paper\"");
        for (const QString table : {"customers", "plans", "subscriptions", "processor_webhooks", "outbox_events"}) {
            w.db().run(QString("alter table %1 set schema \"Paper\"; create table %1 (like \"Paper\".%1)").arg(table));
        }
        w.configure = [](Configuration& c) {
            c.access.untilPeriodEnd = true;
            c.database.url = c.database.url.section('?', 0, 0) + "?schema=Paper&connection_limit=1&pgbouncer=true";
        };
        QCOMPARE(setUpAs(w, w.owner(), true), "");
        QCOMPARE(repairAs(w, loginIn(w, "support"), lapse.reader), "extend");
        QCOMPARE(w.count("\"Paper\".subscriptions where current_period_end > now() at time zone 'UTC'"), 1);
    }
};

READERDESK_TEST(HostedTest)

} // namespace readerdesk::testing

#include "hosted_test.moc"
