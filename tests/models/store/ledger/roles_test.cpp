#include "models/store/source/common_reads.h"
#include "models/workflows/session/setup.h"
#include "tests/support/publisher.h"

#include <QRandomGenerator>

namespace readerdesk::testing {
namespace {

QString sqlStateOf(sandbox::Database& database, const QString& sql, const QVariantList& parameters = {}) {
    try {
        database.run(sql, parameters);
    } catch (const sandbox::SqlError& error) {
        return error.sqlState;
    }
    return "none";
}

/// A request for the write function as anyone could make it: `fields` laid over the row, under an innocent label.
QJsonObject forgedRepair(Publisher& w, const sandbox::Lapse& lapse, const QJsonObject& fields,
                         const QJsonObject& overrides = {}) {
    const SubscriptionRow row =
        store::readSubscriptions(w.as(Role::None).store(), {ReaderId(lapse.reader.id)})[ReaderId(lapse.reader.id)]
            .first();
    const auto laidOver = [](QJsonObject base, const QJsonObject& top) {
        for (const QString& name : top.keys()) {
            base[name] = top[name];
        }
        return base;
    };
    const QJsonObject change{{"subscription", row.stripeId},
                             {"version", row.version},
                             {"kind", "extend"},
                             {"reason_code", "renewed_at_stripe"},
                             {"after", laidOver(row.state.toJson(), fields)}};
    return {{"reader_id", lapse.reader.id}, {"reason", "trying"}, {"changes", QJsonArray{laidOver(change, overrides)}}};
}

QString refusalOf(Publisher& w, Role role, const QString& function, const QJsonObject& request) {
    return failureOf([&] { w.as(role).store().call(function, request); }).code;
}

} // namespace

class RolesTest : public QObject {
    Q_OBJECT

private slots:
    void noRoleWritesToAnyTable() {
        Publisher w;
        for (const Role role : {Role::Support, Role::Engineer}) {
            QCOMPARE(w.db().column(
                         "select oid::regclass::text from pg_class where relkind in ('r', 'v') and relnamespace in "
                         "('public'::regnamespace, to_regnamespace('readerdesk')) and has_table_privilege($1, oid, "
                         "'insert, update, delete, truncate')",
                         {w.login(role)}),
                     QStringList());
        }
    }

    void theRolesReadOnlyTheColumnsThatTheProfileDoes() {
        Publisher w;
        w.db().run("alter table customers add password_hash text");
        sandbox::Database engineer(w.databaseUrl(w.login(Role::Engineer)));
        QCOMPARE(sqlStateOf(engineer, "select email from customers; select xmin from subscriptions"), "none");
        QCOMPARE(sqlStateOf(engineer, "select password_hash from customers"), "42501");
        QCOMPARE(sqlStateOf(engineer, "select metadata from customers"), "42501");
    }

    void aRoleServesOneDatabase() {
        Publisher staging;
        Publisher production;
        const QString engineer = staging.login(Role::Engineer);
        const auto lapse = production.lapsed(Fate::Raise);
        production.setUp();
        production.addLogin(engineer);
        workflows::Context& visitor = production.asLogin(engineer);
        QCOMPARE(visitor.installation().role, Role::None);
        QCOMPARE(failureOf([&] { visitor.store().call("apply_repairs", forgedRepair(production, lapse, {})); }).code,
                 "missing_privilege");
        QCOMPARE(outline(production.reconcile(lapse.reader).comparison), "extend");
    }

    void onlyTheRolesMayCallOnlyTheGuardedFunctions() {
        Publisher w;
        const QString callable = "select proname::text from pg_proc where pronamespace = 'readerdesk'::regnamespace "
                                 "and has_function_privilege($1, oid, 'execute') and (provolatile = 'v' or prosecdef)";
        const QString engineer = w.login(Role::Engineer);
        QCOMPARE(w.db().column(callable, {"onlooker"}), QStringList());
        QVERIFY(w.db().column(callable, {engineer}).contains("apply_repairs"));
        QCOMPARE(w.db().column(callable + " and not (prosecdef and prosrc like '%require_role(%' and "
                                          "'search_path=pg_catalog, pg_temp' = any(proconfig))",
                               {engineer}),
                 QStringList());
    }

    void supportCannotTakeAccessAwayUnderAnyLabel() {
        Publisher w;
        const auto reader = w.reader();
        const sandbox::Lapse lapse{reader, w.subscribe(reader, 5 * day, {.prices = {"price_premium"}})};
        const QString lesserPlan =
            w.db().value("select id from plans where processor_price_id = 'price_digital'").toString();
        const QString before = w.fingerprint("subscriptions");
        for (const QJsonObject& fields : {QJsonObject{{"status", "canceled"}},
                                          {{"current_period_end", isoText(fromDateTime(w.now()))}},
                                          {{"plan_id", lesserPlan}}}) {
            QCOMPARE(refusalOf(w, Role::Support, "apply_repairs", forgedRepair(w, lapse, fields)), "needs_engineer");
        }
        QCOMPARE(w.fingerprint("subscriptions"), before);
        QCOMPARE(w.count("readerdesk.actions"), 0);

        QCOMPARE(refusalOf(w, Role::Engineer, "apply_repairs", forgedRepair(w, lapse, {{"status", "canceled"}})),
                 "none");
        QCOMPARE(w.db().value("select kind || ' ' || actor from readerdesk.entitlement_changes"),
                 "revoke " + w.login(Role::Engineer));
    }

    void supportCannotDoAnEngineersWork() {
        Publisher w;
        const auto reader = w.reader();
        QCOMPARE(refusalOf(w, Role::Support, "record_actions",
                           {{"actions", QJsonArray{QJsonObject{{"kind", "resend"}, {"reason", "x"}}}}}),
                 "needs_engineer");
        QCOMPARE(refusalOf(w, Role::Support, "record_link",
                           {{"reader_id", reader.id}, {"customer_id", "cus_1"}, {"linked", true}, {"reason", "x"}}),
                 "needs_engineer");
        const QJsonObject asRun{{"reader_id", reader.id}, {"run_id", reader.id}, {"reason", "x"}};
        QCOMPARE(refusalOf(w, Role::Support, "apply_repairs", asRun), "needs_engineer");
        QCOMPARE(refusalOf(w, Role::Engineer, "apply_repairs", asRun), "lease_lost");
        QCOMPARE(refusalOf(w, Role::None, "apply_repairs", asRun), "missing_privilege");
    }

    void notEvenAnEngineerBendsTheWriteFunction() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Normal);
        const QString before = w.fingerprint("subscriptions");
        const auto refusal = [&](const QJsonObject& overrides, const QString& readerId = {}) {
            QJsonObject request = forgedRepair(w, lapse, {{"status", "past_due"}}, overrides);
            request["reader_id"] = readerId.isEmpty() ? lapse.reader.id : readerId;
            return refusalOf(w, Role::Engineer, "apply_repairs", request);
        };
        QCOMPARE(refusal({{"reason_code", ""}}), "bad_request");
        QCOMPARE(refusal({{"reason_code", QJsonValue()}}), "bad_request");
        QCOMPARE(refusal({{"version", "1"}}), "changed_meanwhile");
        QCOMPARE(refusal({{"version", QJsonValue()}}), "changed_meanwhile");
        QCOMPARE(refusal({}, w.reader().id), "another_readers_subscription");
        QCOMPARE(
            refusal({{"subscription", "sub_new"}, {"version", QJsonValue()}}, w.reader({}, {.ownerType = "User"}).id),
            "not_an_account");
        QCOMPARE(w.fingerprint("subscriptions"), before);
    }

    void theMarkerNeitherGoesBackNorPassesTheDatabasesClock() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Normal);
        const QDateTime marker = w.stored(lapse.subscription)->marker;
        QCOMPARE(refusalOf(w, Role::Support, "apply_repairs",
                           forgedRepair(w, lapse, {{"status", "past_due"}}, {{"read_at", "2001-01-01T00:00:00Z"}})),
                 "none");
        QCOMPARE(w.stored(lapse.subscription)->marker, marker);
        QCOMPARE(refusalOf(w, Role::Support, "apply_repairs",
                           forgedRepair(w, lapse, {{"status", "active"}}, {{"read_at", "2101-01-01T00:00:00Z"}})),
                 "none");
        QVERIFY(w.stored(lapse.subscription)->marker >= w.now());
        QVERIFY(w.stored(lapse.subscription)->marker <= QDateTime::currentDateTime());
    }

    void theLedgerIsAppendOnlyForItsOwnerToo() {
        Publisher w;
        w.reconcile(w.lapsed(Fate::Raise).reader);
        for (const char* sql :
             {"update readerdesk.actions set reason = 'x'", "delete from readerdesk.entitlement_changes",
              "truncate readerdesk.reconciliation_touches"}) {
            QCOMPARE(sqlStateOf(w.db(), sql), "P0001");
        }
    }

    void sqlAndTheRulesClassifyEveryChangeAlike() {
        Publisher w;
        w.setUp();
        for (int number = 0; const char* entitlements :
                             {"{}", R"({"features": "odd"})", R"({"features": ["articles"], "limits": {"seats": 2}})",
                              R"({"limits": {"seats": 5, "odd": "x"}})"}) {
            w.db().run("update plans set entitlements = $1::jsonb where id = $2",
                       {entitlements, w.plan("price_" + QString::number(++number))});
        }
        const Catalogue catalogue = w.as(Role::None).rules().catalogue;
        QRandomGenerator random(11);
        const auto anyState = [&] {
            const QStringList statuses = {"active", "active", "past_due", "unpaid", "canceled"};
            const QList<MaybeInstant> ends = {std::nullopt, fromDateTime(w.at(9 * day)), fromDateTime(w.at(hour)),
                                              fromDateTime(w.at(-day)), fromDateTime(w.at(-month))};
            return SubscriptionState{statuses[random.bounded(5)],
                                     catalogue.plans[random.bounded(catalogue.plans.size())].id,
                                     {{}, ends[random.bounded(5)]}};
        };
        for (const AccessRule& rule :
             {AccessRule(), AccessRule{{"active", "past_due"}, true}, AccessRule{{"active"}, true, 120min}}) {
            w.db().run("update readerdesk.settings set statuses = $1, until_period_end = $2, grace_minutes = $3",
                       {rule.statuses, rule.untilPeriodEnd, static_cast<qint64>(rule.grace.count())});
            for (int round = 0; round < 400; ++round) {
                const SubscriptionState before = anyState();
                const SubscriptionState after = anyState();
                QCOMPARE(w.db()
                             .value("select readerdesk.classify_change($1, $2)", {before.toJson(), after.toJson()})
                             .toString(),
                         codeOf(classifyChange(before, after, {rule, catalogue, {}, fromDateTime(w.now())})));
            }
        }
    }

    void forcedRowLevelSecurityIsNamedAndItsMendWorks() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Raise);
        w.setUp();
        const QString owner = w.addLogin("rls_owner");
        w.db().run("alter table customers owner to rls_owner; alter table subscriptions owner to rls_owner; grant "
                   "select on all tables in schema public to rls_owner with grant option;"
                   "drop schema readerdesk cascade; grant create on database " +
                   w.databaseName() + " to rls_owner");
        for (const QString& login : {owner, QString(sandbox::Cluster::superuser)}) {
            workflows::Context& context = w.asLogin(login);
            workflows::applySetup(context, workflows::previewSetup(context, {}), false);
        }
        QCOMPARE(
            w.count("pg_proc where pronamespace = 'readerdesk'::regnamespace and proowner <> 'rls_owner'::regrole"), 0);
        const QString support = w.addLogin("rls_support", "readerdesk_support");
        w.db().run("alter table customers enable row level security, force row level security;"
                   "alter table subscriptions enable row level security, force row level security");
        const auto repair = [&] { workflows::reconcileReader(w.asLogin(support), lapse.reader.email, approved); };

        const Thrown hidden = failureOf(repair);
        QCOMPARE(hidden.code, "rows_hidden");
        QCOMPARE(hidden.details["sql"].toString(),
                 "ALTER ROLE rls_support BYPASSRLS;\nALTER ROLE rls_owner BYPASSRLS;");
        w.db().run("alter role rls_support bypassrls");
        QCOMPARE(failureOf(repair).code, "rows_hidden");
        w.db().run(hidden.details["sql"].toString());
        QCOMPARE(failureOf(repair).code, "none");
        QCOMPARE(w.stored(lapse.subscription)->periodEnd, w.periodEnd(lapse.subscription));
    }
};

READERDESK_TEST(RolesTest)

} // namespace readerdesk::testing

#include "roles_test.moc"
