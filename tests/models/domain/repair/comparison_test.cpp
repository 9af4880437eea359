#include "models/core/text.h"
#include "models/domain/repair/comparison.h"
#include "models/wording/money.h"
#include "tests/support/runner.h"

namespace readerdesk::testing {
namespace {

const Instant comparedAt = fromUnix(1'800'000'000);
const Period runningPeriod{comparedAt - 24h, comparedAt + 24h};
const Period endedPeriod{comparedAt - 72h, comparedAt - 24h};

Rules comparisonRules() {
    return {
        .access = {.untilPeriodEnd = true},
        .catalogue = {{{"basic", "Basic", "price_basic", {"read"}}, {"plus", "Plus", "price_plus", {"read", "play"}}}},
        .vocabulary = {.storableStatuses = {"trialing", "active", "past_due", "unpaid", "canceled"}},
        .now = comparedAt};
}

StripeSubscription theirSide(const QString& status, const QStringList& prices = {"price_basic"},
                             const QString& id = "sub_1") {
    StripeSubscription subscription{.id = id, .status = status};
    for (const QString& price : prices) {
        subscription.items.append({.priceId = price, .period = runningPeriod});
    }
    return subscription;
}

SubscriptionRow ourSide(const QString& status, const QString& plan = "basic", const Period& period = runningPeriod) {
    return {.stripeId = "sub_1", .state = {status, plan, period}};
}

QString found(const Sides& sides) {
    const Comparison comparison = compare(sides, comparisonRules());
    QStringList words;
    for (const Change& change : comparison.changes) {
        words.append(codeOf(change.kind) + ':' + change.reasonCode);
    }
    for (const Hold& hold : comparison.held) {
        words.append(codeOf(hold.reason));
    }
    return words.join(' ');
}

QString found(const QList<SubscriptionRow>& rows, const QList<StripeSubscription>& subscriptions) {
    return found({.rows = rows, .subscriptions = subscriptions});
}

} // namespace

class ComparisonTest : public QObject {
    Q_OBJECT

private slots:
    void whatIsNotRunningAgreesWithNoRowOrACanceledOne() {
        for (const char* status : {"canceled", "incomplete", "incomplete_expired", "paused"}) {
            QCOMPARE(found({}, {theirSide(status)}), "");
            QCOMPARE(found({ourSide("canceled", "plus", endedPeriod)}, {theirSide(status)}), "");
        }
    }

    void aNullPeriodIsNoDifference() { QCOMPARE(found({ourSide("active", "basic", {})}, {theirSide("active")}), ""); }

    void eachDifferenceHasItsKindAndReason() {
        QCOMPARE(found({}, {theirSide("trialing")}), "grant:missing_in_billing");
        QCOMPARE(found({ourSide("canceled")}, {theirSide("active")}), "grant:still_live_at_stripe");
        QCOMPARE(found({ourSide("active", "basic", endedPeriod)}, {theirSide("active")}), "extend:renewed_at_stripe");
        QCOMPARE(found({ourSide("active")}, {theirSide("past_due")}), "correct:status_changed_at_stripe");
        QCOMPARE(found({ourSide("active")}, {theirSide("active", {"price_plus"})}), "correct:plan_changed_at_stripe");
        QCOMPARE(found({ourSide("active", "plus")}, {theirSide("active")}), "revoke:plan_changed_at_stripe");
        QCOMPARE(found({ourSide("active")}, {theirSide("canceled", {"price_other"})}), "revoke:canceled_at_stripe");
    }

    void thePlanIsThatOfTheFirstItemWithOne() {
        QCOMPARE(found({ourSide("active")}, {theirSide("active", {"price_tip", "price_basic", "price_plus"})}), "");
        QCOMPARE(found({ourSide("active")}, {theirSide("active", {"price_tip"})}), "unknown_plan");
    }

    void whatBillingCannotStoreIsHeld() {
        QCOMPARE(found({ourSide("active")}, {theirSide("paused")}), "needs_decision");
        QCOMPARE(found({ourSide("active")}, {theirSide("a_status_of_the_future")}), "needs_decision");
        QCOMPARE(found({ourSide("active")}, {theirSide("active"), theirSide("active", {"price_basic"}, "sub_2")}),
                 "needs_decision");
        QCOMPARE(found({.reader = {.canSubscribe = false}, .subscriptions = {theirSide("active")}}), "needs_decision");
    }

    void silenceNeverRevokes() {
        QCOMPARE(found({ourSide("active")}, {}), "");
        QCOMPARE(found({.rows = {ourSide("active")}, .vanished = {"sub_1"}}), "not_found_at_stripe");
    }

    void aReaderWhoMovedToAPriceWithoutAPlanKeepsTheirAccess() {
        QCOMPARE(found({ourSide("active")}, {theirSide("canceled"), theirSide("active", {"price_gift"}, "sub_2")}),
                 "unknown_plan needs_decision");
    }

    void moneyFollowsStripesMinorUnits() {
        QCOMPARE(moneyText(900, "usd"), "$9.00");
        QCOMPARE(moneyText(900, "jpy"), "¥900");
        QCOMPARE(moneyText(9000, "kwd"), "9.000 KWD");
        QCOMPARE(moneyText(900, "isk"), "9.00 ISK");
    }
};

READERDESK_TEST(ComparisonTest)

} // namespace readerdesk::testing

#include "comparison_test.moc"
