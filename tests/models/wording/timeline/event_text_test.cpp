#include "models/wording/timeline/event_text.h"
#include "tests/support/runner.h"
#include "tests/support/story.h"

using namespace readerdesk;
using testing::Story;

class EventTextTest : public QObject {
    Q_OBJECT

private slots:
    void saysWhatHappened_data() {
        QTest::addColumn<QString>("type");
        QTest::addColumn<QJsonObject>("object");
        QTest::addColumn<QJsonObject>("previous");
        QTest::addColumn<QString>("text");
        const auto row = [](const char* text, const QString& type, const QJsonObject& object,
                            const QJsonObject& previous = {}) {
            QTest::newRow(text) << type << object << previous << QString(text);
        };
        const auto items = [](const QJsonObject& item) { return QJsonObject{{"data", QJsonArray{item}}}; };
        const QString updated = "customer.subscription.updated";

        row("Subscribed to Digital until 31 Jan 2026", "customer.subscription.created", Story::subscription(0));
        row("Started a trial of Digital until 31 Jan 2026", "customer.subscription.created",
            Story::subscription(0, {{"status", "trialing"}}));
        row("Renewed Digital until 2 Mar 2026", updated, Story::subscription(30),
            {{"current_period_end", toUnix(Story::day(30))}});
        row("Renewed Premium until 2 Mar 2026", updated,
            {{"object", "subscription"},
             {"status", "active"},
             {"items", items({{"price", QJsonObject{{"id", "price_premium"}}},
                              {"current_period_end", toUnix(Story::day(60))}})}},
            {{"items", items({{"current_period_end", toUnix(Story::day(30))}})}});
        row("Switched from Premium to Digital", updated, Story::subscription(0),
            {{"items", items({{"price", QJsonObject{{"id", "price_premium"}}}})}});
        row("Marked Digital as past due", updated, Story::subscription(0, {{"status", "past_due"}}),
            {{"status", "active"}});
        row("Set Digital to end on 31 Jan 2026", updated, Story::subscription(0, {{"cancel_at_period_end", true}}),
            {{"cancel_at_period_end", false}});
        row("Ended Digital after failed payments", "customer.subscription.deleted",
            Story::subscription(
                0, {{"status", "canceled"}, {"cancellation_details", QJsonObject{{"reason", "payment_failed"}}}}));
        row("Paid ¥900", "invoice.paid", {{"amount_paid", 900}, {"currency", "jpy"}});
        row("Failed to pay 9.000 KWD (attempt 2)", "invoice.payment_failed",
            {{"amount_due", 9000}, {"currency", "kwd"}, {"attempt_count", 2}});
        row("Refunded €4.50", "charge.refunded", {{"amount_refunded", 450}, {"currency", "eur"}});
        row("Paid an invoice", "invoice.paid", {{"amount_paid", "many"}});
        row("Subscription updated", updated, {});
        row("Billing portal session created", "billing_portal.session.created", {});
        row("An event with no type", {}, {});
    }

    void saysWhatHappened() {
        QFETCH(QString, type);
        QFETCH(QJsonObject, object);
        QFETCH(QJsonObject, previous);
        QTEST(eventText(Story::event("evt_1", type, Story::day(0), object, previous), Story().facts.rules.catalogue,
                        Zone::Local),
              "text");
    }

    void anUnknownIgnoreReasonIsNotHarmless() {
        const Vocabulary vocabulary = Story().facts.rules.vocabulary;
        WebhookRow row{.event = Story::renewal(), .outcome = Outcome::Ignored, .reason = "stale_delivery"};
        QVERIFY(!hadNoEffect(row, false, vocabulary));
        row.reason = "something_new";
        QVERIFY(hadNoEffect(row, false, vocabulary));
        QVERIFY(!hadNoEffect(row, true, vocabulary));
    }
};

READERDESK_TEST(EventTextTest)
#include "event_text_test.moc"
