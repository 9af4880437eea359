#include "models/core/parallel.h"
#include "tests/models/workflows/pipeline/scene.h"
#include "tests/support/runner.h"

namespace readerdesk::testing {

using namespace sandbox;

class HealthTest : public QObject {
    Q_OBJECT

    static QJsonValue check(const Scene::Reply& reply, const QString& name) {
        const QJsonArray checks = reply["checks"].toArray();
        return *std::find_if(checks.begin(), checks.end(),
                             [&](const QJsonValue& each) { return each["name"] == name; });
    }

    static void putPriceOfOurs(World& world, const QString& id, QJsonObject fields = {}) {
        fields["product"] = world.stripe().object("price_digital").value("product");
        world.stripe().put(merged(makePrice(id, "Offer", 500, "usd", "month"), fields));
    }

private slots:
    void theFirstStateThatFitsWins() {
        Scene scene;
        const auto state = [&] { return scene.ask({"health"})["state"].toString(); };
        QCOMPARE(state(), "quiet");
        scene.payments(10 * minute, 2, minute);
        QCOMPARE(state(), "healthy");
        scene.payments(10 * minute, 2, minute, Fate::Swallow);
        QCOMPARE(state(), "healthy");
        scene.payments(10 * minute, 1, minute, Fate::Crash);
        QCOMPARE(state(), "not_acting");
        scene.payments(10 * second, 9, second, Fate::Lost);
        QCOMPARE(state(), "not_acting");
        scene.payments(10 * minute, 6, minute, Fate::Lost);
        QCOMPARE(state(), "refusing");
        scene.world.billing().setMode(BillingMode::Down);
        QCOMPARE(state(), "not_delivering");
        scene.world.billing().setMode(BillingMode::Unconfigured);
        QCOMPARE(state(), "unconfigured");
        scene.world.stripe().setEndpointEnabled(false);
        QCOMPARE(state(), "not_delivering");
    }

    void refusalIsCalledAnInference() {
        Scene scene;
        scene.payments(10 * minute, 2, minute, Fate::Lost);
        const Scene::Reply reply = scene.run({"health"});
        QCOMPARE(reply.status, 4);
        QVERIFY2(reply.text.contains("Inferred: ") && reply.text.contains("1. Search the site's log"),
                 qPrintable(reply.text));
    }

    void aQuietHourPromisesNoDeliveryThatNothingBearsOut() {
        Scene scene;
        QVERIFY(scene.ask({"health"})["inference"].toString().contains("A delivery would work"));
        scene.world.billing().setMode(BillingMode::Down);
        const Scene::Reply reply = scene.ask({"health"});
        QCOMPARE(reply["state"], "quiet");
        QVERIFY(reply["inference"].isNull());
        QVERIFY(reply["steps"][0].toString().contains("Watch for a ping"));
    }

    void theProbeIsEmptyUnsignedAndKeyless() {
        Scene scene;
        QCOMPARE(scene.ask({"health"})["probe_status"], 400);
        const QList<HttpRequest> requests = scene.world.billing().requests();
        QCOMPARE(requests.size(), 1);
        QCOMPARE(requests.first().body, "{}");
        QVERIFY(requests.first().header("authorization").isEmpty());
        QVERIFY(requests.first().header("stripe-signature").isEmpty());
    }

    void theDaysOutcomesAddUp() {
        Scene scene;
        scene.payments(2 * hour, 4, hour);
        scene.payments(2 * hour, 3, hour, Fate::Raise);
        scene.payments(2 * hour, 2, hour, Fate::Crash);
        scene.payments(25 * hour, 1, hour, Fate::Raise);
        scene.world.subscribe(scene.world.reader(), 3 * hour, {.prices = {"price_unknown"}});
        const Scene::Reply reply = scene.ask({"health"});
        QCOMPARE(reply["last_24_hours"],
                 QJsonObject({{"total", 10}, {"handled", 4}, {"ignored", 1}, {"failed", 3}, {"unprocessed", 2}}));
        QCOMPARE(check(reply, "outcomes")["result"], "warning");
    }

    void namesWhatTheEndpointGetsWrong() {
        Scene scene;
        scene.world.stripe().setApiVersion(newApiVersion);
        scene.world.subscribe(scene.world.reader(), 20 * minute);
        scene.world.stripe().setEnabledEvents({"customer.subscription.created"});
        const Scene::Reply reply = scene.ask({"health"});
        QVERIFY(check(reply, "event_types")["detail"].toString().contains("customer.subscription.deleted"));
        QCOMPARE(check(reply, "api_version")["result"], "warning");
        QCOMPARE(check(reply, "periods")["result"], "warning");
        QCOMPARE(reply["null_periods"], 1);
    }

    void withoutTheEventsItGivesTheOtherChecksAndClaimsNoHealth() {
        Scene scene;
        scene.payments(10 * minute, 2, minute);
        scene.world.stripe().inject({.path = "/v1/events", .shouldRetry = false});
        const Scene::Reply reply = scene.ask({"health"});
        QCOMPARE(reply.status, 4);
        QCOMPARE(reply["state"], "unverified");
        QVERIFY(reply["last_hour"]["missing"].isNull());
        QCOMPARE(check(reply, "arrivals")["result"], "not_checked");
        QCOMPARE(check(reply, "probe")["result"], "ok");
        QCOMPARE(reply["last_24_hours"]["handled"], 2);

        scene.world.stripe().setEndpointEnabled(false);
        QCOMPARE(scene.ask({"health"})["state"], "not_delivering");
    }

    void withoutStripeItGivesWhatTheDatabaseKnows() {
        Scene scene;
        scene.world.subscribe(scene.world.reader(), day, {.prices = {"price_winter"}});
        scene.world.stripe().inject({.path = "/v1", .shouldRetry = false});
        const Scene::Reply reply = scene.ask({"health"});
        QCOMPARE(reply.status, 4);
        QCOMPARE(reply["state"], "unverified");
        QCOMPARE(check(reply, "endpoint")["result"], "not_checked");
        QCOMPARE(check(reply, "paid_prices")["result"], "not_checked");
        QVERIFY(check(reply, "paid_prices")["detail"].toString().contains("price_winter"));

        scene.payments(10 * minute, 2, minute, Fate::Raise);
        QCOMPARE(scene.ask({"health"})["state"], "not_acting");
    }

    void aKeyOfAnotherAccountIsRefused() {
        Scene scene;
        scene.key = scene.world.stripe().otherAccountKey();
        QCOMPARE(scene.ask({"health"}).status, 3);
    }

    void aProblemExits4InAHealthyHour() {
        Scene scene;
        scene.payments(10 * minute, 2, minute);
        QCOMPARE(scene.ask({"health"}).status, 0);
        scene.world.stripe().setEnabledEvents({"invoice.paid"});
        const Scene::Reply reply = scene.ask({"health"});
        QCOMPARE(reply["state"], "healthy");
        QCOMPARE(reply.status, 4);
    }

    void aLinkNeedsARunOverMany() {
        Scene scene;
        const sandbox::Reader reader = scene.world.reader();
        const QString second = scene.world.stripeCustomer(reader.email);
        scene.world.subscribe({.stripeId = second}, day);
        scene.setUp();
        QCOMPARE(scene.ask({"health"}).status, 0);
        QCOMPARE(scene.act({"link", reader.email, second}).status, 0);
        const Scene::Reply unwatched = scene.ask({"health"});
        QCOMPARE(check(unwatched, "runs")["result"], "problem");
        QCOMPARE(unwatched.status, 4);
        scene.act({"reconcile", "--all"});
        QCOMPARE(scene.ask({"health"}).status, 0);

        scene.login = Cluster::onlooker;
        QCOMPARE(check(scene.ask({"health"}), "runs")["result"], "not_checked");
    }

    void namesOurPricesThatHaveNoPlan() {
        Scene scene;
        World& world = scene.world;
        for (const char* price : {"price_unsold", "price_unheard_of"}) {
            putPriceOfOurs(world, price);
        }
        putPriceOfOurs(world, "price_archived", {{"active", false}});
        putPriceOfOurs(world, "price_once", {{"type", "one_time"}, {"recurring", QJsonValue()}});
        world.subscribe({.stripeId = world.stripeCustomer("cook@example.test")}, day, {.prices = {"price_recipes"}});
        world.subscribe(world.reader(), day, {.prices = {"price_digital", "price_add_on"}});
        world.cancel(world.subscribe(world.reader(), 9 * day, {.prices = {"price_left"}}), day);
        const Scene::Reply unsold = scene.ask({"health"});
        QCOMPARE(unsold.column("prices_without_plan", "price"), QStringList({"price_unheard_of", "price_unsold"}));
        QCOMPARE(check(unsold, "unsold_prices")["result"], "warning");
        QCOMPARE(unsold.status, 0);

        world.subscribe(world.reader(), 3 * day, {.prices = {"price_unheard_of"}, .fate = Fate::Lost});
        world.subscribe(world.reader(), 3 * day, {.prices = {"price_winter"}});
        const Scene::Reply paid = scene.ask({"health"});
        QCOMPARE(check(paid, "paid_prices")["detail"],
                 "No plan has price_winter, the price of 1 live subscription. "
                 "No plan has price_unheard_of, the price of 1 live subscription.");
        QCOMPARE(paid.status, 4);

        world.plan("price_winter");
        world.plan("price_unheard_of");
        QCOMPARE(scene.ask({"health"}).status, 0);
    }

    void pricesAreAskedAboutWithinBoundsAndWhatIsLeftIsSaid() {
        Scene scene;
        for (int number = 0; number < 40; ++number) {
            putPriceOfOurs(scene.world, QString("price_%1").arg(number));
        }
        QCOMPARE(check(scene.ask({"health"}), "paid_prices")["result"], "not_checked");
        QCOMPARE(scene.world.stripe().requests("/v1/subscriptions").size(), 20);
    }

    void aKeyThatMayNotListPricesStillFindsThoseOfParkedEvents() {
        Scene scene;
        scene.world.stripe().fail("/v1/prices", 403);
        const Scene::Reply blind = scene.ask({"health"});
        QCOMPARE(check(blind, "unsold_prices")["result"], "not_checked");
        QCOMPARE(blind.status, 0);
        scene.world.subscribe(scene.world.reader(), 3 * day, {.prices = {"price_winter"}});
        QCOMPARE(check(scene.ask({"health"}), "paid_prices")["result"], "problem");
    }

    void clocksAreMeasuredAgainstStripesAndNotThisMachines() {
        Scene scene;
        QCOMPARE(check(scene.ask({"health"}), "clocks")["result"], "ok");
        scene.world.stripe().setClockOffset(-2 * hour);
        scene.world.billing().setClockOffset(-5 * hour);
        const Scene::Reply reply = scene.ask({"health"});
        QCOMPARE(qRound(reply["clock_skew_seconds"]["database"].toDouble() / 3600), 2);
        QCOMPARE(qRound(reply["clock_skew_seconds"]["endpoint"].toDouble() / 3600), -3);
        QVERIFY(check(reply, "clocks")["detail"].toString().contains("only a hint"));
        QCOMPARE(reply.status, 0);
    }

    void itWaitsForANewPingAndNotAnOldOne() {
        Scene scene;
        QVERIFY(scene.ask({"health"})["last_ping"].isNull());
        QCOMPARE(scene.world.stripe().ping(), 200);
        const Scene::Reply old = scene.ask({"health", "--wait-for-ping", "1"});
        QCOMPARE(old["last_ping"]["outcome"], "ignored");
        QVERIFY(old["awaited_ping"].isNull());
        QCOMPARE(old.status, 4);

        // Nothing shows when the watch has begun, so pings go on until it ends.
        const Task pinger({}, [&](const std::stop_token& stop) {
            while (!stop.stop_requested()) {
                scene.world.stripe().ping();
                QThread::msleep(200);
            }
        });
        const Scene::Reply fresh = scene.ask({"health", "--wait-for-ping", "120"});
        QCOMPARE(fresh["awaited_ping"]["outcome"], "ignored");
        QCOMPARE(fresh.status, 0);
    }
};

READERDESK_TEST(HealthTest)

} // namespace readerdesk::testing

#include "health_test.moc"
