#include "models/domain/repair/delivery.h"
#include "tests/models/domain/repair/two_sides.h"
#include "tests/support/runner.h"

#include <QJsonArray>

namespace readerdesk::testing {

class DeliveryTest : public QObject {
    Q_OBJECT

    static StripeEvent told(const QString& what, const QJsonObject& fields = {}) {
        return Story::event("evt_1", "customer.subscription." + what, Story::day(30), Story::subscription(30, fields));
    }

private slots:
    void theHandlerIsPredicted_data() {
        QTest::addColumn<StripeEvent>("event");
        QTest::addColumn<QList<SubscriptionRow>>("rows");
        QTest::addColumn<Handling>("handling");
        QTest::addColumn<QString>("emits");
        const auto add = [](const char* name, const StripeEvent& event, const QList<SubscriptionRow>& rows,
                            Handling handling,
                            const QString& emits = {}) { QTest::newRow(name) << event << rows << handling << emits; };
        const SubscriptionRow lapsed = ourSide("active", digital, endedPeriod);
        SubscriptionRow newer = lapsed;
        newer.marker = Story::day(31);
        const QJsonObject unplanned{{"data", QJsonArray{QJsonObject{{"price", QJsonObject{{"id", "price_gift"}}}}}}};
        const QJsonObject named{{"cafaye_customer_id", Story().facts.stored.reader.id.text()}};
        using enum Handling;
        add("a start", told("created"), {}, WritesRow, "billing.subscription.started");
        add("a renewal", told("updated"), {lapsed}, WritesRow, "billing.subscription.updated");
        add("an end with no row", told("deleted", {{"status", "canceled"}}), {}, WritesRow,
            "billing.subscription.canceled");
        add("a start onto a row", told("created"), {lapsed}, WritesRow, "billing.subscription.updated");
        add("known by metadata", told("created", {{"customer", "cus_2"}, {"metadata", named}}), {}, WritesRow,
            "billing.subscription.started");
        add("a payment", Story::event("evt_1", "invoice.paid", Story::day(30), {}), {}, EmitsOnly,
            "billing.payment.succeeded");
        add("another type", Story::event("evt_1", "charge.refunded", Story::day(30), {}), {}, UnhandledType);
        add("paused", told("updated", {{"status", "paused"}}), {lapsed}, Fails);
        add("onto a canceled row", told("updated"), {ourSide("canceled")}, RowCanceled);
        add("before the marker", told("updated"), {newer}, Stale);
        add("a linked customer", told("created", {{"customer", "cus_2"}}), {}, UnknownCustomer);
        add("an update with no row", told("updated"), {}, NoRow);
        add("a price without a plan", told("created", {{"items", unplanned}}), {}, UnknownPlan);
        add("nothing new", told("updated"), {ourSide("active")}, NoChange);
        add("a second on the plan", told("created"), {ourSide("unpaid", digital, endedPeriod, "sub_2")}, PlanTaken);
    }
    void theHandlerIsPredicted() {
        QFETCH(StripeEvent, event);
        QFETCH(QList<SubscriptionRow>, rows);
        Rules rules = storyRules();
        rules.vocabulary.readerMetadataKeys = {"cafaye_customer_id"};
        const Prediction prediction = predictHandling(event, {}, sidesOf(rows, {}), rules);
        QTEST(prediction.handling, "handling");
        QTEST(prediction.outboxType, "emits");
    }

    void thePayloadIsReadInTheEndpointsVersion_data() {
        QTest::addColumn<QString>("eventVersion");
        QTest::addColumn<QString>("endpointVersion");
        QTest::addColumn<bool>("storesPeriod");
        QTest::newRow("the account's, old") << "2024-06-20" << "" << true;
        QTest::newRow("the account's, new") << "2025-03-31.basil" << "" << false;
        QTest::newRow("an old endpoint") << "2026-04-22.dahlia" << "2025-02-24.acacia" << true;
        QTest::newRow("a new endpoint") << "2024-06-20" << "2025-03-31.basil" << false;
    }
    void thePayloadIsReadInTheEndpointsVersion() {
        QFETCH(QString, eventVersion);
        QFETCH(QString, endpointVersion);
        QFETCH(bool, storesPeriod);
        StripeEvent event = told("created");
        event.apiVersion = eventVersion;
        const Prediction prediction =
            predictHandling(event, {.apiVersion = endpointVersion}, sidesOf({}, {}), storyRules());
        QVERIFY(prediction.write->after.period == (storesPeriod ? runningPeriod : Period{}));
    }
};

READERDESK_TEST(DeliveryTest)

} // namespace readerdesk::testing

#include "delivery_test.moc"
