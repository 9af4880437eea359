#include "models/workflows/pipeline/parked.h"
#include "tests/support/site_checks.h"

namespace readerdesk::testing {

/// One test for each folder of resources/profiles.
class BuiltInsTest : public QObject {
    Q_OBJECT

private slots:
    void eachIsRecognisedAndRead_data() {
        QTest::addColumn<QStringList>("variants");
        QTest::newRow("billing") << QStringList();
        QTest::newRow("dj-stripe") << QStringList{"2.10 or later"};
        QTest::newRow("dj-stripe-2.8") << QStringList{"2.8"};
        QTest::newRow("pay") << QStringList{"10 or later"};
        QTest::newRow("cashier") << QStringList();
        QTest::newRow("cashier-spatie") << QStringList{"with spatie's log"};
        QTest::newRow("better-auth") << QStringList();
        QTest::newRow("supabase-sync") << QStringList{"Supabase's"};
        QTest::newRow("stripe-sync") << QStringList{"Stripe's"};
    }

    void eachIsRecognisedAndRead() {
        QFETCH(const QStringList, variants);
        Publisher w(QTest::currentDataTag());
        checkReading(w, w.site().integration, variants);
    }

    void eachIsSearchedByItsIndexes_data() { eachIsRecognisedAndRead_data(); }

    void eachIsSearchedByItsIndexes() {
        Publisher w(QTest::currentDataTag());
        checkLookUpsUseIndexes(w);
    }

    void noneIsWithoutAStandIn() {
        QStringList stoodIn;
        for (const QString& site : sandbox::Site::builtIn()) {
            stoodIn.append(sandbox::Site::named(site).integration);
        }
        stoodIn.sort();
        QCOMPARE(distinct(stoodIn), store::builtInNames());
    }

    void billingNamesItsProducts() {
        Publisher w;
        w.db().run("update plans set processor_product_id = 'prod_' || slug");
        QVERIFY(w.as(Role::None).rules().catalogue.plans.first().productId.startsWith("prod_"));
    }

    void djStripeWithNumericKeysAndItsOwnUserModel() {
        Publisher w("dj-stripe");
        const sandbox::Reader reader = w.reader();
        const sandbox::Subscription subscription = w.subscribe(reader, 9 * day);
        const QString second = w.stripeCustomer(reader.email);
        w.db().run(
            R"(insert into djstripe_customer (id, djstripe_created, djstripe_updated, stripe_data, email, subscriber_id, date_purged)
                      values ($1, now(), now(), '{}', '', $2, now()))",
            {second, reader.id});
        w.db().run(R"(
            create schema people; grant usage on schema people to onlooker;
            alter table auth_user set schema people; alter table people.auth_user rename to "Member";
            alter table people."Member" rename id to number; alter table people."Member" rename email to login_email;
            alter table djstripe_subscription add key bigint references djstripe_customer;
            update djstripe_subscription s set key = c.djstripe_id from djstripe_customer c where c.id = s.customer_id;
            alter table djstripe_subscription drop customer_id; alter table djstripe_subscription rename key to customer_id;
            alter table djstripe_price add key bigint references djstripe_product;
            update djstripe_price p set key = d.djstripe_id from djstripe_product d where d.id = p.product_id;
            alter table djstripe_price drop product_id; alter table djstripe_price rename key to product_id)");
        const StoredFacts facts = storedFactsOf(w, reader.email);
        QCOMPARE(facts.rows.value(0).stripeId, subscription.id);
        QCOMPARE(facts.reader.customerId, reader.stripeId);
        QCOMPARE(facts.reader.furtherCustomers, QStringList{second});
        QCOMPARE(storedFactsOf(w, second).reader.id.text(), reader.id);
        QVERIFY(w.as(Role::None).rules().catalogue.plans.first().productId.startsWith("prod_"));
        QCOMPARE(w.as(Role::None).installation().storedModes, QList<bool>{false});
    }

    void djStripeShowsOnlyTheLastAttemptAtAnEventThatNeverSucceeded() {
        Publisher w("dj-stripe");
        const sandbox::Lapse lapse = w.lapsed(Fate::Raise);
        w.deliver(lapse.event, day, Fate::Raise);
        w.db().run(
            R"(insert into djstripe_webhookeventtrigger (body, valid, processed, exception, traceback, created, updated)
                      values ('not "evt_1" JSON', false, false, '', '', now(), now()))");
        const auto outcomes = [&] {
            QStringList found;
            for (const WebhookRow& row : storedFactsOf(w, lapse.reader.email).webhooks) {
                found += row.event.id == lapse.event.id ? QStringList{codeOf(row.outcome)} : QStringList();
            }
            return found;
        };
        QCOMPARE(outcomes(), QStringList{"failed"});
        QCOMPARE(workflows::readParkedQueue(w.as(Role::None), {}).groups.size(), 1);
        w.deliver(lapse.event, hour);
        QCOMPARE(outcomes(), QStringList{"handled"});
    }

    void payFindsItsOwnerModelAndKeepsItsRule() {
        Publisher w("pay");
        const sandbox::Reader reader = w.reader();
        w.subscribe(reader, 9 * day);
        w.db().run(R"(alter table users rename to companies; create table users (id bigint primary key, email text);
                      update pay_customers set owner_type = 'Company')");
        QCOMPARE(profileOf(w).origin.names["user_table"], "companies");
        QVERIFY(readsAsGranting(w, reader.email));
        w.db().run("update pay_subscriptions set pause_starts_at = '2020-01-01'");
        QVERIFY(!readsAsGranting(w, reader.email));

        w.db().run(R"(update pay_customers set "default" = false;
            with given as (insert into pay_customers (owner_type, owner_id, processor, processor_id, "default", created_at, updated_at)
                           select owner_type, owner_id, 'fake_processor', 'x', true, now(), now() from pay_customers returning id)
            insert into pay_subscriptions (customer_id, name, processor_id, processor_plan, status, created_at, updated_at)
            select id, 'default', 'free1', 'fake', 'active', now(), now() from given)");
        const QList<SubscriptionRow> rows = storedFactsOf(w, reader.email).rows;
        QCOMPARE(rows.size(), 2);
        QVERIFY(rows.last().isGift && rows.last().stripeId.isEmpty() && rows.last().grants == true);
    }

    void payNeverReadsOneModelsRowsAsAnothers() {
        Publisher w("pay");
        w.subscribe(w.reader(), 9 * day);
        w.db().run("create table accounts (like users); grant select on accounts to onlooker");
        w.configure = [](Configuration& c) { c.sourceNames = {{"user_table", "accounts"}}; };
        QVERIFY(failureOf([&] { profileOf(w); }).message.contains("Set owner_type too"));

        w.configure = [](Configuration&) {};
        const QString agent = w.login(Role::Support);
        w.db().run("update pay_customers set owner_type = 'Account'");
        QCOMPARE(profileOf(w, agent).origin.names["user_table"], "users");
        QVERIFY(!profileOf(w, agent).origin.isOwn);
    }

    void cashierWithOlderColumnsTeamsAndAZone() {
        Publisher w("cashier");
        const sandbox::Reader reader = w.reader();
        w.subscribe(reader, 9 * day);
        w.subscribe(reader, day, {.fields = {{"status", "incomplete"}}});
        w.db().run(R"(alter table users rename to teams; alter table teams rename pm_last_four to card_last_four;
                      create table users (id bigint, email text);
                      alter table subscriptions rename user_id to team_id; alter table subscriptions rename type to name;
                      alter table subscriptions rename stripe_price to stripe_plan)");
        QCOMPARE(storedFactsOf(w, reader.email).rows.size(), 2);
        QVERIFY(!readsAsGranting(w, reader.email));

        w.db().run("update subscriptions set ends_at = now() at time zone 'UTC' + interval '2 hours'");
        QVERIFY(readsAsGranting(w, reader.email));
        w.configure = [](Configuration& c) { c.sourceNames = {{"time_zone", "Asia/Tokyo"}}; };
        QVERIFY(!readsAsGranting(w, reader.email));
    }

    void spatiesIndexesTakeAnyPayloadAndItsTableAloneIsNoLog() {
        Publisher w("cashier-spatie");
        const sandbox::Reader reader = w.reader();
        QCOMPARE(profileOf(w).vocabulary.traits.log, EventLog::None);
        checkLookUpsUseIndexes(w);
        w.db().run(
            R"(insert into webhook_calls (name, url, payload, created_at) values ('stripe', '', $1::text::json, now()))",
            {QString(
                 R"({"id": "evt_odd", "type": "customer.updated", "a": "\u0000 \\u0000", "data": {"object": {"id": "%1"}}})")
                 .arg(reader.stripeId)});
        QCOMPARE(storedFactsOf(w, reader.email).webhooks.value(0).event.id, "evt_odd");
    }

    void betterAuthInSnakeCaseWithOrganizations() {
        Publisher w("better-auth");
        const sandbox::Reader payer = w.reader();
        const sandbox::Subscription subscription = w.subscribe(payer, 9 * day);
        const sandbox::Reader colleague = w.reader({}, {.linked = false});
        w.db().run(R"(
            create table organization (id text primary key, name text, stripe_customer_id text);
            create table member (organization_id text, user_id text); grant select on organization, member to onlooker;
            insert into organization values ('OrgA', 'The Gazette'), ('orga', 'Idle');
            insert into member select o.id, u.id from organization o, "user" u;
            alter table subscription rename "referenceId" to reference_id; update subscription set reference_id = 'OrgA')");
        const StoredFacts team = storedFactsOf(w, colleague.email);
        QCOMPARE(team.reader.name(), "The Gazette");
        QCOMPARE(team.reader.members.size(), 2);
        QCOMPARE(team.rows.value(0).stripeId, subscription.id);
        QCOMPARE(failureOf([&] { storedFactsOf(w, payer.email); }).code, "ambiguous_reader");
        QCOMPARE(profileOf(w).vocabulary.readerNamedIn({{"referenceId", "OrgA"}}).text(), "OrgA");
    }

    void aSyncEngineIsFoundInAnySchema() {
        Publisher w("supabase-sync");
        const sandbox::Reader reader = w.reader();
        w.subscribe(reader, 9 * day);
        w.db().run(R"(alter schema stripe rename to "Mirror")");
        QVERIFY(readsAsGranting(w, reader.email));
        QCOMPARE(w.as(Role::None).installation().storedModes, QList<bool>{false});
    }
};

READERDESK_TEST(BuiltInsTest)

} // namespace readerdesk::testing

#include "built_ins_test.moc"
