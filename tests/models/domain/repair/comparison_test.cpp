#include "models/domain/repair/policy.h"
#include "tests/models/domain/repair/two_sides.h"
#include "tests/support/runner.h"

namespace readerdesk::testing {
namespace {

QString found(const Sides& sides) {
    const Comparison comparison = decide(sides, storyRules());
    QStringList words;
    for (const Change& change : comparison.changes) {
        words.append(codeOf(change.kind) + ':' + change.reasonCode);
    }
    for (const Hold& hold : comparison.held) {
        words.append(codeOf(hold.reason()));
    }
    return words.join(' ');
}

QString found(const QList<SubscriptionRow>& rows, const QList<StripeSubscription>& subscriptions) {
    return found(sidesOf(rows, subscriptions));
}

} // namespace

class ComparisonTest : public QObject {
    Q_OBJECT

private slots:
    void whatIsNotRunningAgreesWithNoRowOrACanceledOne() {
        for (const char* status : {"canceled", "incomplete", "incomplete_expired", "paused"}) {
            QCOMPARE(found({}, {theirSide(status)}), "");
            QCOMPARE(found({ourSide("canceled", premium, endedPeriod)}, {theirSide(status)}), "");
        }
    }

    void aNullPeriodIsNoDifference() { QCOMPARE(found({ourSide("active", digital, {})}, {theirSide("active")}), ""); }

    void eachDifferenceHasItsKindAndReason() {
        QCOMPARE(found({}, {theirSide("trialing")}), "grant:missing_in_billing");
        QCOMPARE(found({ourSide("canceled")}, {theirSide("active")}), "grant:still_live_at_stripe");
        QCOMPARE(found({ourSide("active", digital, endedPeriod)}, {theirSide("active")}), "extend:renewed_at_stripe");
        QCOMPARE(found({ourSide("active")}, {theirSide("past_due")}), "correct:status_changed_at_stripe");
        QCOMPARE(found({ourSide("active")}, {theirSide("active", {"price_premium"})}),
                 "correct:plan_changed_at_stripe");
        QCOMPARE(found({ourSide("active", premium)}, {theirSide("active")}), "revoke:plan_changed_at_stripe");
        QCOMPARE(found({ourSide("active")}, {theirSide("canceled", {"price_other"})}), "revoke:canceled_at_stripe");
    }

    void thePlanIsThatOfTheFirstItemWithOne() {
        QCOMPARE(found({ourSide("active")}, {theirSide("active", {"price_tip", "price_digital", "price_premium"})}),
                 "");
        QCOMPARE(found({ourSide("active")}, {theirSide("active", {"price_tip"})}), "unknown_plan");
    }

    void whatBillingCannotStoreIsHeld() {
        QCOMPARE(found({ourSide("active")}, {theirSide("paused")}), "needs_decision");
        QCOMPARE(found({ourSide("active")}, {theirSide("a_status_of_the_future")}), "needs_decision");
        QCOMPARE(found({ourSide("active")}, {theirSide("active"), theirSide("active", {"price_digital"}, "sub_2")}),
                 "needs_decision");
        QCOMPARE(found(sidesOf({}, {theirSide("active")}, [](Sides& s) { s.reader.canSubscribe = false; })),
                 "needs_decision");
    }

    void silenceNeverRevokes() {
        QCOMPARE(found({ourSide("active")}, {}), "");
        QCOMPARE(found({.rows = {ourSide("active")}, .vanished = {"sub_1"}}), "not_found_at_stripe");
    }

    void aRowThatGivesForEverWhatStripeDoesNotIsNoAgreement() {
        const StripeSubscription overdue = theirSide("unpaid", {"price_digital"}, "sub_1", endedPeriod);
        QCOMPARE(found({ourSide("unpaid", digital, {})}, {overdue}), "needs_decision");
        QCOMPARE(found({ourSide("unpaid", digital, {endedPeriod.start, Instant::max() - 24h})}, {overdue}),
                 "revoke:period_changed_at_stripe");
    }

    void onlyWhatGivesAccessNowCanBeRevoked() {
        QCOMPARE(found({ourSide("active", premium, endedPeriod)}, {theirSide("active")}),
                 "extend:plan_changed_at_stripe");
        QCOMPARE(found({ourSide("active", digital, endedPeriod)}, {theirSide("canceled")}),
                 "correct:canceled_at_stripe");
    }
};

READERDESK_TEST(ComparisonTest)

} // namespace readerdesk::testing

#include "comparison_test.moc"
