#include "app/sandbox/bulk.h"
#include "app/sandbox/http/client.h"
#include "tests/support/runner.h"

using namespace readerdesk::sandbox;

/// Each stand-in has the habits of the software that it stands for.
class SitesTest : public QObject {
    Q_OBJECT

    static void resend(World& world, const Event& event) {
        fetch("POST", world.stripeUrl() + "/v1/events/" + event.id + "/retry",
              {{"Authorization", "Bearer " + world.stripeKey()}, {"Content-Type", "application/x-www-form-urlencoded"}},
              "webhook_endpoint=we_billing");
        world.stripe().waitForDeliveries();
    }

    static bool isOwed(World& world, const Event& event) {
        return world.stripe().object(event.id).value("pending_webhooks") == 1;
    }

private slots:
    void keepsItsHabits_data() {
        QTest::addColumn<int>("probe");
        QTest::addColumn<bool>("retried");
        QTest::addColumn<bool>("rerunsFailed");
        QTest::addColumn<bool>("lateOverwrites");
        QTest::addColumn<bool>("dropsTie");
        QTest::newRow("billing") << 400 << false << false << false << false;
        QTest::newRow("dj-stripe") << 400 << true << true << false << false;
        QTest::newRow("dj-stripe-2.8") << 400 << true << true << false << false;
        QTest::newRow("pay") << 400 << false << true << false << false;
        QTest::newRow("cashier") << 403 << true << true << true << false;
        QTest::newRow("cashier-spatie") << 500 << true << false << true << false;
        QTest::newRow("better-auth") << 400 << false << true << true << false;
        QTest::newRow("supabase-sync") << 400 << true << true << false << true;
        QTest::newRow("stripe-sync") << 400 << true << true << false << true;
        QTest::newRow("own-table") << 400 << true << true << false << false;
        QTest::newRow("own-team") << 400 << true << true << true << false;
        QTest::newRow("own-flag") << 400 << true << true << true << false;
    }

    void keepsItsHabits() {
        World world(QTest::currentDataTag());
        QTEST(fetch("POST", world.billing().endpointUrl(), {}, "{}").status, "probe");
        for (const QString& secret : world.site().secrets) {
            Database(world.databaseUrl()).run("select " + secret);
        }

        const Reader reader = world.reader();
        QVERIFY(!world.grants(reader));
        const Subscription subscription = world.subscribe(reader, month + 9 * day);
        world.changePrices(subscription, month, {"price_premium"});
        QVERIFY(!isOwed(world, world.renew(subscription)));
        QVERIFY(world.grants(reader));
        if (world.site().name != "own-flag") {
            QCOMPARE(world.stored(subscription).value().status, "active");
        }

        const Event late = world.change(subscription, 3 * day, {{"status", "unpaid"}}, Fate::Lost);
        QVERIFY(isOwed(world, late));
        world.change(subscription, 2 * day, {{"status", "active"}, {"current_period_end", world.unixTime(-month)}});
        resend(world, late);
        QVERIFY(!isOwed(world, late));
        QTEST(!world.grants(reader), "lateOverwrites");

        world.change(subscription, day, {{"status", "active"}});
        const Event failed = world.cancel(subscription, hour, Fate::Raise);
        QVERIFY(world.grants(reader));
        QTEST(isOwed(world, failed), "retried");
        resend(world, failed);
        QTEST(!world.grants(reader), "rerunsFailed");

        const Reader hasty = world.reader();
        world.cancel(world.subscribe(hasty, hour), hour);
        QTEST(world.grants(hasty), "dropsTie");

        const QString added = addSubscribersInBulk(world, 3).last();
        QCOMPARE(world.stored({added}).has_value(), world.site().name != "own-flag");
    }

    void cashierAsksOnlyTheNewestRow() {
        World world("cashier");
        const Reader reader = world.reader();
        world.subscribe(reader, 9 * day);
        world.subscribe(reader, day, {.fields = {{"status", "incomplete"}}});
        QVERIFY(!world.grants(reader));
    }

    void betterAuthOverwritesAnotherRow() {
        World world("better-auth");
        const Reader reader = world.reader();
        const Subscription kept = world.subscribe(reader, 9 * day);
        world.change(world.subscribe(reader, 2 * day, {.fate = Fate::Lost}), day, {{"status", "past_due"}});
        QVERIFY(!world.stored(kept));
        QVERIFY(!world.grants(reader));
    }

    void logsSayWhatBecameOfAnEvent() {
        const QMap<QString, QStringList> logs{
            {"dj-stripe", {"handled", "absent", "unprocessed", "failed:deadlock detected"}},
            {"pay", {"absent", "absent", "unprocessed", "unprocessed"}},
            {"cashier-spatie", {"handled", "absent", "handled", "failed:deadlock detected"}}};
        for (const auto& [site, expected] : logs.asKeyValueRange()) {
            World world(site);
            QStringList outcomes;
            for (const Fate fate : {Fate::Normal, Fate::Lost, Fate::Crash, Fate::Raise}) {
                outcomes << world.outcome(world.lapsed(fate).event);
            }
            QCOMPARE(outcomes, expected);
        }
    }
};

READERDESK_TEST(SitesTest)

#include "sites_test.moc"
