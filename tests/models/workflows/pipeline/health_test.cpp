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
        QVERIFY2(reply.text.contains("Inferred: ") && reply.text.contains("1. Search billing's log"),
                 qPrintable(reply.text));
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

    void withoutStripeItClaimsNoState() {
        Scene scene;
        scene.world.stripe().inject({.path = "/v1/events", .shouldRetry = false});
        const Scene::Reply reply = scene.ask({"health"});
        QCOMPARE(reply.status, 1);
        QVERIFY(!reply.json.contains("state"));
    }
};

READERDESK_TEST(HealthTest)

} // namespace readerdesk::testing

#include "health_test.moc"
