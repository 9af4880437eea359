#include "models/core/files.h"
#include "models/store/postgres/sql.h"
#include "models/wording/draft/check_text.h"
#include "models/workflows/draft/check_source.h"
#include "models/workflows/draft/draft_profile.h"
#include "tests/support/publisher.h"

namespace readerdesk::testing {
namespace {

void useProfileText(Publisher& w, const QString& text) {
    const QString path = w.folder() + "/drafted.toml";
    writeFile(path, text.toUtf8());
    w.configure = [path](Configuration& configuration) { configuration.profilePath = path; };
}

workflows::ProfileDraft useDraft(Publisher& w) {
    workflows::ProfileDraft draft = workflows::draftProfile(w.as(Role::None));
    useProfileText(w, draft.text);
    return draft;
}

void replaceTables(Publisher& w, const QString& tables) {
    w.db().run("drop table users cascade");
    w.db().run(tables);
    w.db().run("grant select on all tables in schema public to onlooker");
}

QList<SourceCheck> checksOfProfile(Publisher& w) {
    const workflows::SourceSample sample = workflows::sampleSource(w.as(Role::None));
    return checkSample(sample.readers, sample.rules);
}

QString adviceOfChecks(const QList<SourceCheck>& checks) {
    QStringList advice;
    std::ranges::transform(checks, std::back_inserter(advice), checkAdvice);
    return advice.join(QString());
}

QList<SubscriptionRow> rowsOfFirstReader(Publisher& w) {
    return w.lookUp("ada@example.test").facts.stored.rows;
}

/// Runs the drafted write as the write function would, for the one reader, and gives their rows afterwards.
QList<SubscriptionRow> afterDraftedWrite(Publisher& w, bool grants) {
    const StoredFacts stored = w.lookUp("ada@example.test").facts.stored;
    const store::Parameters values = {
        {"reader_id", stored.reader.id},
        {"row_id", store::SqlValue::nullIfEmpty(stored.rows.value(0).id)},
        {"subscription", "sub_1"},
        {"customer", "cus_1"},
        {"status", grants ? "active" : "canceled"},
        {"plan_id", stored.rows.isEmpty() ? "price_a" : store::SqlValue()},
        {"current_period_start", isoText(fromDateTime(w.at(day)))},
        {"current_period_end", isoText(fromDateTime(w.at(-month)))},
        {"cancel_at_period_end", "false"},
        {"canceled_at", {}},
        {"grants", grants ? "true" : "false"},
        {"object", R"({"items": {"data": [{"quantity": 2, "price": {"product": "prod_1"}}]}})"}};
    const QMap<QString, QString> repair = w.as(Role::None).store().profile().repair;
    w.db().run("begin; set local search_path = ''; " + store::expand(repair["lock"], values) + "; " +
               store::expand(repair[stored.rows.isEmpty() ? "insert" : "update"], values) + "; commit");
    return rowsOfFirstReader(w);
}

} // namespace

class DraftTest : public QObject {
    Q_OBJECT

private slots:
    void aDraftAnswersWhy_data() {
        QTest::addColumn<QString>("site");
        QTest::addColumn<bool>("whileEmpty");
        for (const char* site : {"own-table", "own-team", "own-flag"}) {
            QTest::addRow("%s", site) << site << false;
            QTest::addRow("%s, empty", site) << site << true;
        }
    }

    void aDraftAnswersWhy() {
        QFETCH(const QString, site);
        QFETCH(const bool, whileEmpty);
        Publisher w(site);
        if (whileEmpty) {
            useDraft(w);
        }
        const sandbox::Reader payer = w.reader();
        const sandbox::Reader lockedOut = w.reader();
        const sandbox::Reader gone = w.reader();
        w.subscribe(payer, 3 * day);
        w.subscribe(lockedOut, day, {.fate = Fate::Lost});
        w.cancel(w.subscribe(gone, 9 * day), 2 * day);
        if (!whileEmpty) {
            useDraft(w);
        }
        QCOMPARE(codeOf(w.lookUp(payer.email).verdict.cause), "healthy");
        QCOMPARE(codeOf(w.lookUp(gone.email).verdict.cause), "subscription_ended");
        QCOMPARE(codeOf(w.lookUp(lockedOut.email).verdict.cause), "event_missing");
        const QList<SourceCheck> checks = checksOfProfile(w);
        QCOMPARE(adviceOfChecks(checks), "");
        QCOMPARE(checkFinding(checks.last()), "2 of 3 readers agree with Stripe.");
    }

    void draftedWritesGiveAndEndAccess_data() {
        QTest::addColumn<QString>("tables");
        const auto onUser = [](const char* name, const QString& column) {
            QTest::newRow(name)
                << "create table users (id serial primary key, email text, stripe_customer_id text, " + column +
                       "); insert into users (email, stripe_customer_id) values ('ada@example.test', 'cus_1')";
        };
        onUser("a flag", "is_pro boolean");
        onUser("a day", "paid_until date");
        onUser("a zoneless time", "premium_expires_at timestamp(0)");
        onUser("an epoch", "subscription_ends_at integer not null default 0");
        onUser("a status and a flag", "stripe_subscription_id text, subscription_status text, subscribed boolean");
        QTest::newRow("a plan's name") << R"(
            create type "Plan" as enum ('FREE', 'PRO');
            create table "User" (id text primary key, email text, "stripeId" text, plan "Plan" not null default 'FREE');
            insert into "User" values ('u1', 'ada@example.test', 'cus_1'))";
        QTest::newRow("capitals and milliseconds") << R"(
            create type "Status" as enum ('ACTIVE', 'PAST_DUE', 'CANCELLED');
            create table "User" (id text primary key, email text, "stripeCustomerId" text);
            create table "Subscription" (id text primary key, "userId" text not null references "User",
                "stripeSubscriptionId" text not null, status "Status" not null, "stripePriceId" text not null,
                "currentPeriodEndMs" bigint not null, quantity integer not null, "endedAt" timestamp default now(),
                "createdAt" timestamp not null, "updatedAt" timestamp not null);
            insert into "User" values ('u1', 'ada@example.test', 'cus_1'))";
        QTest::newRow("through customers") << R"(
            create table users (id bigserial primary key, email text);
            create table customers (id serial primary key, user_id bigint references users, stripe_id text);
            create table subscriptions (id uuid primary key, customer_id integer not null references customers,
                stripe_id text, state text, deleted_at timestamptz);
            insert into users values (7, 'ada@example.test'); insert into customers values (3, 7, 'cus_1'))";
        QTest::newRow("one dated row a user") << R"(
            create table users (id text primary key, email text);
            create table user_subscriptions (user_id text primary key, stripe_customer_id text,
                stripe_subscription_id text, stripe_current_period_end timestamptz);
            insert into users values ('u1', 'ada@example.test'))";
        QTest::newRow("awkward names") << R"x(
            create schema "o'dd; {{schema}}"; grant usage on schema "o'dd; {{schema}}" to public;
            create table "o'dd; {{schema}}".U&"%1 \000a# """"""[x] \\ users" ("select" serial primary key, "E-Mail %2" text,
                "stripe customer -- '''" text, "is pro {{status}}" boolean);
            grant select on all tables in schema "o'dd; {{schema}}" to public;
            insert into "o'dd; {{schema}}".U&"%1 \000a# """"""[x] \\ users" values (1, 'ada@example.test', 'cus_1'))x";
    }

    void draftedWritesGiveAndEndAccess() {
        QFETCH(const QString, tables);
        Publisher w("own-flag");
        replaceTables(w, tables);
        useDraft(w);
        const Rules rules = w.as(Role::None).rules();
        const auto hasAccess = [&](const QList<SubscriptionRow>& rows) {
            return rules.access.grantsAny(rows, fromDateTime(QDateTime::currentDateTimeUtc()));
        };
        QVERIFY(!hasAccess(rowsOfFirstReader(w)));
        const QList<SubscriptionRow> granted = afterDraftedWrite(w, true);
        QVERIFY(hasAccess(granted));
        QVERIFY(!granted.first().state.canceledAt);
        if (rules.vocabulary.stores.contains(Field::PeriodEnd)) {
            QCOMPARE(granted.first().state.period.end, fromDateTime(w.at(-month)));
        }
        QVERIFY(!hasAccess(afterDraftedWrite(w, false)));
        w.setUp(true);
        QVERIFY(w.as(Role::Support).installation().indexed);
    }

    void anInsertNamesItsNulls() {
        Publisher w("own-table");
        w.reader("ada@example.test");
        w.db().run("insert into prices (id) values ('price_a')");
        useDraft(w);
        afterDraftedWrite(w, true);
        QCOMPARE(w.count("subscriptions where num_nonnulls(ended_at, cancel_at, canceled_at, trial_end) = 0"), 1);
    }

    void whatCannotBeFilledIsLeftOut() {
        Publisher w("own-table");
        w.db().run("alter table subscriptions add region text not null");
        const workflows::ProfileDraft draft = useDraft(w);
        QVERIFY(draft.statements.contains("update") && !draft.statements.contains("insert"));
        QVERIFY(draft.caveats.join(' ').contains("subscriptions.region"));

        Publisher named("own-flag");
        replaceTables(named,
                      "create type tier as enum ('free', 'plus', 'max');"
                      "create table users (id serial primary key, email text, stripe_customer_id text, plan tier)");
        QVERIFY(useDraft(named).statements.isEmpty());
        QVERIFY(named.as(Role::None).store().profile().repair.isEmpty());
    }

    void aWrongGuessIsNamed() {
        Publisher w("own-table");
        for (int reader = 0; reader < 6; ++reader) {
            w.subscribe(w.reader(), day);
        }
        w.db().run("alter table subscriptions alter current_period_end type timestamp "
                   "using current_period_end at time zone 'Asia/Kolkata'");
        QString text = useDraft(w).text;
        QVERIFY(adviceOfChecks(checksOfProfile(w)).contains("5:30 hours ahead"));
        useProfileText(w, text.replace("'UTC'", "'Asia/Kolkata'"));
        QCOMPARE(adviceOfChecks(checksOfProfile(w)), "");

        useProfileText(w, text.replace(R"(c."stripe_customer_id" as customer_id)", "c.id::text as customer_id"));
        w.stripe().clearRequests();
        QVERIFY(adviceOfChecks(checksOfProfile(w)).contains("customer_id looks wrong"));
        QCOMPARE(w.stripe().requests().size(), w.stripe().requests("/v1/subscriptions/sub_").size());
    }

    void withoutAKeyTheSitesOwnValuesAreChecked() {
        Publisher w;
        w.subscribe(w.reader(), day);
        w.configure = [](Configuration& configuration) { configuration.stripe.key.clear(); };
        const workflows::SourceSample sample = workflows::sampleSource(w.as(Role::None));
        QVERIFY(sample.stripeTrouble.contains("key"));
        const QList<SourceCheck> checks = checkSample(sample.readers, sample.rules);
        QCOMPARE(checkFinding(checks.at(1)), "2 of 2 ids look like Stripe's.");
        QCOMPARE(checks.last().result(), SampleResult::NotChecked);
    }

    void whereNothingFitsItSaysWhatItLookedFor() {
        Publisher w("own-flag");
        w.db().run("alter table users drop is_pro cascade");
        const Thrown thrown = failureOf([&] { workflows::draftProfile(w.as(Role::None)); });
        QCOMPARE(thrown.code, "no_profile");
        QVERIFY2(thrown.message.contains("users.stripe_customer_id") && thrown.message.contains("none found"),
                 qPrintable(thrown.message));
    }

    void whatThisLoginMayNotReadIsPassedOver() {
        Publisher w("own-flag");
        w.db().run("create schema closed; create table closed.users (id integer, email text);"
                   "grant select on closed.users to onlooker; create table teams (id integer, name text);"
                   "revoke select on users from onlooker; grant select (id, email, stripe_customer_id, is_pro) on "
                   "users to onlooker");
        const sandbox::Reader reader = w.reader();
        w.subscribe(reader, day);
        useDraft(w);
        QCOMPARE(w.why(reader), "healthy/none");
    }

    void aRarerPaidPlanIsKept() {
        Publisher w("own-flag");
        replaceTables(
            w,
            "create table users (id serial primary key, email text, stripe_customer_id text, plan text default 'free');"
            "insert into users values (1, 'ada@example.test', 'cus_1', 'pro')");
        useDraft(w);
        w.db().run("update users set plan = 'max'");
        afterDraftedWrite(w, true);
        QCOMPARE(w.db().value("select plan from users").toString(), "max");
    }

    void aDraftedRepairRestoresAPayer_data() {
        QTest::addColumn<QString>("site");
        for (const char* site : {"own-table", "own-team", "own-flag"}) {
            QTest::newRow(site) << site;
        }
    }

    void aDraftedRepairRestoresAPayer() {
        QFETCH(const QString, site);
        Publisher w(site);
        w.subscribe(w.reader(), 3 * day);
        const sandbox::Reader reader = w.reader();
        w.subscribe(reader, day, {.fate = Fate::Lost});
        useDraft(w);
        QVERIFY(!w.grants(reader));
        w.reconcile(reader, Role::Support);
        QVERIFY(w.grants(reader));
    }

    void someonesFileIsNotReplaced() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("site.toml");
        workflows::saveProfile(path, "one");
        QVERIFY(!(QFile::permissions(path) & (QFile::ReadGroup | QFile::ReadOther)));
        workflows::saveProfile(path, "one");
        QCOMPARE(failureOf([&] { workflows::saveProfile(path, "two"); }).code, "cannot_write");
        workflows::saveProfile(path, "two", "one");
        QCOMPARE(store::readProfileFile(path), "two");
    }
};

READERDESK_TEST(DraftTest)

} // namespace readerdesk::testing

#include "draft_test.moc"
