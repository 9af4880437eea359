#include "models/domain/repair/resend_plan.h"
#include "tests/models/domain/repair/two_sides.h"
#include "tests/support/runner.h"

#include <QJsonArray>

namespace readerdesk::testing {

class ResendPlanTest : public QObject {
    Q_OBJECT

    /// A lost event of this day, about the period that began on `startDay`.
    static StripeEvent lost(const QString& what, int day, int startDay, const QJsonObject& fields = {}) {
        return Story::event(QString("evt_%1").arg(day), "customer.subscription." + what, Story::day(day),
                            Story::subscription(startDay, fields));
    }

    static QJsonObject onPremium() {
        return {
            {"items", QJsonObject{{"data", QJsonArray{QJsonObject{{"price", QJsonObject{{"id", "price_premium"}}}}}}}}};
    }

    static QString assessed(const QList<StripeEvent>& events, const Sides& sides, const Endpoint& endpoint) {
        QList<ResendItem> items;
        for (const StripeEvent& event : events) {
            items.append({event, true, std::nullopt, sides.reader});
        }
        assessResends(items, {storyRules(), endpoint, {{sides.reader.id, sides}}});
        QStringList words;
        for (const ResendItem& item : std::as_const(items)) {
            const ResendItem::Assessment& found = item.assessment;
            words << (found.refusal ? codeOf(*found.refusal) : codeOf(item.prospect())) +
                         (found.loss == Loss::AllAccess ? " ending" : "");
        }
        return words.join(", ");
    }

    static void add(const char* name, const QList<StripeEvent>& events, const Sides& sides, const QString& expected,
                    const QString& version = {}) {
        QTest::newRow(name) << events << sides << version << expected;
    }

private slots:
    void eachEventIsJudged_data() {
        QTest::addColumn<QList<StripeEvent>>("events");
        QTest::addColumn<Sides>("sides");
        QTest::addColumn<QString>("version");
        QTest::addColumn<QString>("expected");
        const SubscriptionRow lapsed = ourSide("active", digital, endedPeriod);
        const StripeEvent renewal = lost("updated", 30, 30);
        const StripeEvent ending = lost("deleted", 31, 30, {{"status", "canceled"}});
        const auto left = [](const std::function<void(Sides&)>& further = {}) {
            return sidesOf({ourSide("active")}, {theirSide("canceled")}, further);
        };
        add("a renewal", {renewal}, sidesOf({lapsed}, {theirSide("active")}), "should_work");
        add("too old", {lost("created", 0, 0)}, sidesOf({}, {theirSide("active")}), "too_old");
        add("already there", {renewal}, sidesOf({ourSide("active")}, {theirSide("active")}), "doubtful");
        add("an ending", {ending}, left(), "should_work ending");
        add("Stripe not read", {renewal}, sidesOf({lapsed}, {}), "unverified");

        add("the renewal of someone who has left", {renewal}, sidesOf({lapsed}, {theirSide("canceled")}),
            "already_ended");
        add("the same with the ending", {ending, renewal}, sidesOf({lapsed}, {theirSide("canceled")}),
            "already_ended, should_work");
        add("an upgrade that was undone", {lost("updated", 31, 30, onPremium())},
            sidesOf({ourSide("active")}, {theirSide("active")}), "out_of_date");
        add("a downgrade that was undone", {lost("updated", 31, 30)},
            sidesOf({ourSide("active", premium)}, {theirSide("active", {"price_premium"})}), "would_remove_access");
        add("a renewal without the upgrade after it", {renewal},
            sidesOf({lapsed}, {theirSide("active", {"price_premium"})}), "out_of_date");
        add("the same with the upgrade", {lost("updated", 31, 30, onPremium()), renewal},
            sidesOf({lapsed}, {theirSide("active", {"price_premium"})}), "should_work, should_work");

        const StripeSubscription again = theirSide("active", {"price_digital"}, "sub_2");
        add("an ending, subscribed again", {ending}, left([&](Sides& s) { s.subscriptions << again; }),
            "would_remove_access");
        add("an ending, paid elsewhere", {ending}, left([&](Sides& s) { s.paidElsewhere << again; }),
            "would_remove_access");
        add("an ending, exempt", {ending}, left([](Sides& s) { s.exemptions = {{"sub_1", Story::day(40)}}; }),
            "would_remove_access");
        add("an ending, others unread", {ending}, left([](Sides& s) { s.othersRead = false; }), "unverified");

        const StripeEvent overdue = lost("updated", 31, 0, {{"status", "unpaid"}});
        const Sides unpaid = sidesOf({lapsed}, {theirSide("unpaid", {"price_digital"}, "sub_1", endedPeriod)});
        add("overdue, with its period", {overdue}, unpaid, "should_work");
        add("overdue, delivered without one", {overdue}, unpaid, "out_of_date", "2025-03-31.basil");
        add("paid, delivered without one", {renewal}, sidesOf({lapsed}, {theirSide("active")}), "should_work",
            "2025-03-31.basil");
    }
    void eachEventIsJudged() {
        QFETCH(QList<StripeEvent>, events);
        QFETCH(Sides, sides);
        QFETCH(QString, version);
        QTEST(assessed(events, sides, {.enabled = true, .enabledEvents = {"*"}, .apiVersion = version}), "expected");
    }

    void anEndpointThatDoesNotSendItMakesItDoubtful() {
        const Sides sides = sidesOf({ourSide("active", digital, endedPeriod)}, {theirSide("active")});
        QCOMPARE(assessed({lost("updated", 30, 30)}, sides, {.enabledEvents = {"*"}}), "doubtful");
        QCOMPARE(assessed({lost("updated", 30, 30)}, sides, {.enabled = true}), "doubtful");
    }
};

READERDESK_TEST(ResendPlanTest)

} // namespace readerdesk::testing

#include "resend_plan_test.moc"
