#include "app/sandbox/http/client.h"
#include "app/sandbox/stripe/signature.h"
#include "app/sandbox/world.h"
#include "tests/support/runner.h"

#include <QJsonDocument>

using namespace readerdesk::sandbox;

class BillingTest : public QObject {
    Q_OBJECT

    static int resend(World& world, const Event& event) {
        const HttpHeaders headers{{"Authorization", "Bearer " + world.stripeKey()},
                                  {"Content-Type", "application/x-www-form-urlencoded"}};
        const QString url = world.stripeUrl() + "/v1/events/" + event.id + "/retry";
        const int status = fetch("POST", url, headers, "webhook_endpoint=we_billing").status;
        world.stripe().waitForDeliveries();
        return status;
    }

private slots:
    void renewalMovesTheRowAndFillsTheOutbox() {
        World world;
        const auto [reader, subscription, renewal] = world.lapsed(Fate::Normal);
        const StoredSubscription row = world.stored(subscription).value();
        QCOMPARE(row.periodEnd, world.at(2 * day - month));
        QCOMPARE(row.marker, renewal.created);
        QCOMPARE(world.db().column("select concat_ws(' ', event_type, subject, data ->> 'processor_event_id' = $1) "
                                   "from outbox_events order by time",
                                   {renewal.id}),
                 QStringList({"billing.subscription.started " + row.id, "billing.subscription.updated " + row.id + " t",
                              "billing.payment.succeeded " + subscription.id + " f"}));
        QCOMPARE(world.db().value("select created_at from processor_webhooks where stripe_event_id = $1", {renewal.id}),
                 renewal.created.addSecs(2));
    }

    void resendRunsOnlyAbsentAndUnprocessedRows() {
        World world;
        const QList<std::tuple<Fate, QString, bool>> fates{{Fate::Lost, "absent", true},
                                                           {Fate::Crash, "unprocessed", true},
                                                           {Fate::Raise, "failed:ActiveRecord::Deadlocked", false},
                                                           {Fate::Swallow, "handled", false}};
        for (const auto& [fate, outcome, mended] : fates) {
            const Lapse lapse = world.lapsed(fate);
            QCOMPARE(world.outcome(lapse.event).left(outcome.size()), outcome);
            QCOMPARE(world.stored(lapse.subscription)->periodEnd, world.at(2 * day));
            QCOMPARE(resend(world, lapse.event), 200);
            QCOMPARE(world.stored(lapse.subscription)->periodEnd == world.periodEnd(lapse.subscription), mended);
            QCOMPARE(world.stripe().object(lapse.event.id).value("pending_webhooks").toInt(), 0);
        }
    }

    void storesNothingUnlessUp() {
        World world;
        const Event event = world.lapsed(Fate::Lost).event;
        for (const auto& [mode, probe] :
             {std::pair{BillingMode::Refusing, 400}, {BillingMode::Unconfigured, 503}, {BillingMode::Down, 0}}) {
            world.billing().setMode(mode);
            QCOMPARE(fetch("POST", world.billing().endpointUrl(), {}, "{}").status, probe);
            QCOMPARE(resend(world, event), 200);
            QCOMPARE(world.outcome(event), "absent");
            QCOMPARE(world.outcome(world.subscribe(world.reader(), hour).created), "absent");
        }
    }

    void checksTheSignature() {
        World world;
        const auto post = [&](const QByteArray& body, const QByteArray& signedBody, Ago age) {
            const QString signature = stripeSignature(signedBody, StripeSimulator::signingSecret, world.unixTime(age));
            return fetch("POST", world.billing().endpointUrl(), {{"Stripe-Signature", signature}}, body).status;
        };
        const QByteArray ping = QJsonDocument(makeEvent("ping", {}, world.unixTime(minute))).toJson();
        QCOMPARE(post(ping + ' ', ping, second), 400);
        QCOMPARE(post(ping, ping, 6 * minute), 400);
        QCOMPARE(post("{}", "{}", second), 400);
        QCOMPARE(post(ping, ping, second), 200);
        QCOMPARE(world.db().column("select error from processor_webhooks"), QStringList{"ignored:connectivity_check"});
    }

    void ignoresForEachOfItsReasons() {
        World world;
        const auto reason = [&](const Event& event) { return world.outcome(event).section("ignored:", 1); };
        const Reader reader = world.reader();
        const Subscription held = world.subscribe(reader, 9 * day);
        QCOMPARE(reason(world.subscribe(reader, 8 * day).created), "duplicate_delivery");
        QCOMPARE(reason(world.change(held, 7 * day, {{"description", "gift"}})), "no_change_to_record");
        QCOMPARE(reason(world.change(held, 10 * day, {{"status", "past_due"}})), "stale_delivery");
        QCOMPARE(reason(world.change(held, 6 * day, {{"customer", world.reader().stripeId}})), "account_mismatch");
        QCOMPARE(reason(world.change(held, 5 * day, {{"customer", "cus_stranger"}})), "unknown_customer");
        world.change(held, 4 * day, {{"metadata", QJsonObject{{"cafaye_customer_id", reader.id}}}});
        QCOMPARE(world.outcome(world.cancel(held, 3 * day)), "handled");
        QCOMPARE(reason(world.change(held, 2 * day, {{"status", "active"}})), "canceled_is_terminal");

        const Subscription bundle = world.subscribe(reader, day, {.prices = {"price_gift", "price_digital"}});
        QCOMPARE(reason(bundle.created), "unknown_plan");
        QCOMPARE(reason(world.change(bundle, hour, {{"status", "past_due"}})), "no_subscription_to_update");
        QVERIFY(world.outcome(world.change(bundle, hour, {{"status", "paused"}})).startsWith("failed:ArgumentError"));

        world.stripe().setEnabledEvents({"*"});
        QCOMPARE(reason(world.refund(world.charge(reader, day).objectId, hour)), "unhandled_event_type");
        QVERIFY(reason(world.emitEvent("checkout.session.completed", {{"mode", "subscription"}}, hour))
                    .startsWith("subscription_mode"));
    }

    void lastArrivalWinsWithinASecond() {
        World world;
        const Subscription subscription = world.subscribe(world.reader(), 9 * day);
        const Event older = world.change(subscription, day, {{"status", "past_due"}}, Fate::Lost);
        world.change(subscription, day, {{"status", "unpaid"}});
        world.deliver(older, hour);
        QCOMPARE(world.stored(subscription)->status, "past_due");
    }

    void storesNoPeriodUnderTheNewShape() {
        World world;
        world.stripe().setApiVersion(newApiVersion);
        const Lapse lapse = world.lapsed(Fate::Normal);
        QVERIFY(world.stored(lapse.subscription)->periodEnd.isNull());
        QCOMPARE(world.outcome(lapse.event), "ignored:no_change_to_record");
    }
};

READERDESK_TEST(BillingTest)
#include "billing_test.moc"
