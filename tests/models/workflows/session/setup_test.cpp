#include "app/sandbox/bulk.h"
#include "models/core/parallel.h"
#include "models/workflows/session/setup.h"
#include "tests/support/publisher.h"

#include <QFile>
#include <QScopeGuard>

namespace readerdesk::testing {
class SetupTest : public QObject {
    Q_OBJECT

private slots:
    void thePreviewIsSqlThatRunsAsItStands() {
        Publisher w;
        const workflows::SetupPlan plan = workflows::previewSetup(w.as(Role::None), {});
        QCOMPARE(w.as(Role::None).installation().schemaVersion, 0);
        w.db().run(plan.script());
        QCOMPARE(w.as(Role::None).installation().schemaVersion, store::knownSchemaVersion());
        QCOMPARE(w.as(Role::None).installation().pinnedEndpoint, "we_billing");
    }

    void theStoredRuleOverridesEachDesktopsUntilItIsReplaced() {
        Publisher w;
        const auto reader = w.lapsed(Fate::Raise).reader;
        w.setUp();
        w.configure = [](Configuration& c) { c.access.untilPeriodEnd = false; };
        w.setUp();
        QVERIFY(!w.lookUp(reader.id).verdict.hasAccess);
        workflows::Context& owner = w.asLogin("postgres");
        workflows::applySetup(owner, workflows::previewSetup(owner, {.replaceSettings = true}), false);
        QVERIFY(w.lookUp(reader.id).verdict.hasAccess);
    }

    void replacingSettingsChangesOnlyWhatTheFileNames() {
        Publisher w;
        w.configure = [](Configuration& c) { c.access.statuses = QStringList{"active"}; };
        w.setUp();
        w.configure = [](Configuration& c) {
            c.access = {.grace = 90min};
            c.stripe.key.clear();
        };
        workflows::Context& owner = w.asLogin("postgres");
        workflows::applySetup(owner, workflows::previewSetup(owner, {.replaceSettings = true}), false);
        QVERIFY(owner.installation().rule == AccessRule({"active"}, true, 90min));
        QCOMPARE(owner.installation().pinnedEndpoint, "we_billing");
    }

    void anAssumedRuleYieldsAndNothingIsWrittenUntilTheyAgree() {
        Publisher w;
        const auto reader = w.lapsed(Fate::Raise).reader;
        w.configure = [](Configuration& c) { c.access = {}; };
        w.login(Role::Engineer);
        w.configure = [](Configuration&) {};
        w.setUp();
        QVERIFY(!w.lookUp(reader.id).verdict.hasAccess);
        QCOMPARE(failureOf([&] { w.reconcile(reader); }).code, "access_rule_differs");
        workflows::Context& owner = w.asLogin("postgres");
        workflows::applySetup(owner, workflows::previewSetup(owner, {.replaceSettings = true}), false);
        QCOMPARE(outline(w.reconcile(reader).comparison), "extend");
    }

    void aRepeatKeepsTheStoredProfileAndADbasGrants() {
        Publisher w;
        QFile profile(w.folder() + "/profile.toml");
        QVERIFY(profile.open(QIODevice::WriteOnly) && profile.write("repair.insert = ''") > 0 && profile.flush());
        w.configure = [&](Configuration& c) { c.profilePath = profile.fileName(); };
        w.setUp();
        w.db().run("grant select on readerdesk.exemptions to onlooker");
        w.configure = [](Configuration&) {};
        w.setUp();
        QCOMPARE(w.count("readerdesk.statements where name = 'repair.insert'"), 0);
        QCOMPARE(sandbox::Database(w.databaseUrl()).value("select count(*) from readerdesk.exemptions"), 0);
    }

    void aRepeatNeverDropsAViewOfTheSites() {
        Publisher w;
        w.setUp();
        w.db().run("create view dashboard as select * from readerdesk.activity");
        QCOMPARE(failureOf([&] { w.setUp(); }).code, "database_error");
        QCOMPARE(w.count("dashboard"), 0);
    }

    void anIndexGivesWayToADeployAndIsBuiltAfterwards() {
        Publisher w;
        w.setUp();
        sandbox::Database report(w.databaseUrl());
        report.run("begin isolation level repeatable read; select 1");
        workflows::Context& owner = w.asLogin("postgres");
        const workflows::SetupPlan plan = workflows::previewSetup(owner, {.indexes = true});
        Task building({}, [&](const std::stop_token&) { workflows::applySetup(owner, plan, false); });
        const bool waited =
            becomesTrue(w.db(), "select count(*) > 0 from pg_stat_progress_create_index where datname = "
                                "current_database() and phase = 'waiting for old snapshots'");
        const auto endTheReport = qScopeGuard([&] { report.run("rollback"); });
        QVERIFY(waited);
        w.db().run("set local lock_timeout = '60s'; alter table customers add added_by_a_deploy text");
        report.run("commit");
        building.get();
        QVERIFY(w.as(Role::None).installation().indexed);
    }

    void aProgramOlderThanTheSchemaOnlyReads() {
        Publisher w;
        const auto reader = w.lapsed(Fate::Raise).reader;
        w.login(Role::Engineer);
        w.db().run("insert into readerdesk.migrations (version) values (999)");
        QCOMPARE(w.why(reader, Role::Engineer), "event_failed/reconcile");
        QCOMPARE(failureOf([&] { w.reconcile(reader); }).code, "program_too_old");
        QCOMPARE(failureOf([&] { w.setUp(); }).code, "program_too_old");
    }

    void rolesThatADbaMadeBeforehandWork() {
        Publisher().setUp();
        Publisher w;
        w.db().run("revoke readerdesk_support from readerdesk_engineer");
        // From PostgreSQL 16, an owner who is no superuser needs the DBA for this.
        if (const Thrown refusal = failureOf([&] { w.setUp(); }); refusal.code != "none") {
            QCOMPARE(refusal.code, "missing_privilege");
            w.db().run(refusal.message.mid(refusal.message.indexOf("GRANT readerdesk_support TO")));
        }
        QCOMPARE(outline(w.reconcile(w.lapsed(Fate::Raise).reader).comparison), "extend");
    }

    void aFailedSetupLeavesNothing() {
        Publisher w;
        workflows::Context& onlooker = w.as(Role::None);
        QCOMPARE(failureOf([&] { workflows::applySetup(onlooker, workflows::previewSetup(onlooker, {}), false); }).code,
                 "missing_privilege");
        QCOMPARE(w.count("pg_namespace where nspname = 'readerdesk'"), 0);
    }

    void nothingOfOursStandsInTheWayOfBillingsMigrations() {
        Publisher w;
        w.reconcile(w.lapsed(Fate::Raise).reader);
        w.setUp(true);
        QCOMPARE(w.count("pg_trigger where not tgisinternal and tgrelid::regclass::text not like 'readerdesk.%'"), 0);
        w.db().run("alter table customers alter email type text; drop table subscriptions, customers, plans, "
                   "processor_webhooks, outbox_events");
        QCOMPARE(w.count("readerdesk.entitlement_changes"), 1);
    }

    void anIndexLeftInvalidIsMended() {
        Publisher w;
        w.setUp(true);
        w.db().run("update pg_index set indisvalid = false where indexrelid = 'readerdesk_webhooks_owner'::regclass");
        QVERIFY(!w.as(Role::None).installation().indexed);
        w.setUp(true);
        QVERIFY(w.as(Role::None).installation().indexed);
    }

    void withTheIndexesALookUpScansNoLargeTable() {
        Publisher w;
        if (w.count("pg_proc where proname = 'pg_stat_force_next_flush'") == 0) {
            QSKIP("Before PostgreSQL 15, statistics arrive at no set time.");
        }
        const auto lapse = w.lapsed(Fate::Raise);
        const auto invoice = w.invoice(lapse.subscription, hour);
        sandbox::addEventsInBulk(w, sandbox::addSubscribersInBulk(w, 3000), 1500, 20 * day, day);
        w.login(Role::Support);
        w.setUp(true);
        // A session's counts reach the statistics when it ends, at the latest.
        const auto rowsScanned = [&] {
            becomesTrue(w.db(), "select count(*) = 0 from pg_stat_activity where datname = current_database() and "
                                "application_name = 'readerdesk'");
            w.db().run("select pg_stat_force_next_flush()");
            return w.db()
                .value("select sum(seq_tup_read)::bigint from pg_stat_user_tables where n_live_tup > 1000")
                .toLongLong();
        };
        const qint64 before = rowsScanned();
        for (const QString& query :
             {lapse.reader.email, lapse.reader.accountId, lapse.reader.stripeId, lapse.event.id, invoice.objectId}) {
            w.lookUp(query, Role::Support);
        }
        QVERIFY(before > 0);
        QCOMPARE(rowsScanned(), before);
    }
};

READERDESK_TEST(SetupTest)

} // namespace readerdesk::testing

#include "setup_test.moc"
