#include "models/domain/runs/affected.h"
#include "models/domain/runs/run_plan.h"
#include "tests/models/domain/repair/two_sides.h"
#include "tests/support/runner.h"

namespace readerdesk::testing {

class RunPlanTest : public QObject {
    Q_OBJECT

private slots:
    void theBrakesHoldPastTheirLimits_data() {
        QTest::addColumn<int>("renewals");
        QTest::addColumn<int>("endings");
        QTest::addColumn<int>("endingsNotLookedInto");
        QTest::addColumn<QString>("brake");
        QTest::newRow("nothing") << 0 << 0 << 0 << "";
        QTest::newRow("at both limits") << 3 << 2 << 0 << "";
        QTest::newRow("one revocation over") << 0 << 3 << 0 << "too_many_revocations 2";
        QTest::newRow("over with those not looked into") << 0 << 2 << 1 << "too_many_revocations 2";
        QTest::newRow("one change over") << 4 << 2 << 0 << "too_many_changes 5";
        QTest::newRow("over both") << 0 << 6 << 0 << "too_many_changes 5";
    }
    void theBrakesHoldPastTheirLimits() {
        QFETCH(int, renewals);
        QFETCH(int, endings);
        QFETCH(int, endingsNotLookedInto);
        Toll toll;
        const auto count = [&](int readers, const Sides& sides) {
            for (; readers > 0; --readers) {
                toll.add(decide(sides, storyRules()));
            }
        };
        count(renewals, sidesOf({ourSide("active", digital, endedPeriod)}, {theirSide("active")}));
        count(endings, sidesOf({ourSide("active")}, {theirSide("canceled")}));
        count(endingsNotLookedInto,
              sidesOf({ourSide("active")}, {theirSide("canceled")}, [](Sides& s) { s.othersRead = false; }));
        count(9, sidesOf({}, {theirSide("active", {"price_gift"})}));
        const std::optional<Brake> brake = toll.brake({2, 5});
        QTEST(brake ? QString("%1 %2").arg(codeOf(Hold{.obstacle = brake->obstacle}.reason())).arg(brake->limit) : "",
              "brake");
    }

    void onlyWhatHasJustChangedIsInFlight() {
        const Instant now = Story::day(32);
        StripeSubscription ended = theirSide("canceled", {"price_digital"}, "sub_ended");
        ended.endedAt = now - 1min;
        const Sides sides = sidesOf({}, {theirSide("active"), ended, theirSide("active", {}, "sub_told"),
                                         theirSide("active", {"price_digital"}, "sub_due", {Story::day(2), now - 1s})});
        QCOMPARE(inFlightOf(sides, {"sub_told", "sub_anothers"}, now - 5min, now),
                 (QSet<QString>{"sub_ended", "sub_told", "sub_due"}));
    }

    void aLockedOutReaderStaysOnTheListWhateverWasDone_data() {
        QTest::addColumn<Comparison>("done");
        QTest::addColumn<QString>("expected");
        const Comparison renewal =
            decide(sidesOf({ourSide("active", digital, endedPeriod)}, {theirSide("active")}), storyRules());
        QTest::newRow("written") << renewal << "locked_out mended";
        QTest::newRow("skipped") << allHeld(renewal, Obstacle::InFlight) << "locked_out";
        QTest::newRow("turned down") << allHeld(renewal, Obstacle::WriteFailed) << "locked_out";
        QTest::newRow("perhaps written") << allHeld(renewal, Obstacle::OutcomeUnknown) << "outcome_unknown";
    }
    void aLockedOutReaderStaysOnTheListWhateverWasDone() {
        QFETCH(Comparison, done);
        const Sides sides = sidesOf({ourSide("active", digital, endedPeriod)}, {theirSide("active")});
        const AffectedReader affected = harmTo(sides, done, storyRules(), true).value();
        QTEST(codeOf(affected.harm) + (affected.mended ? " mended" : ""), "expected");
    }
};

READERDESK_TEST(RunPlanTest)

} // namespace readerdesk::testing

#include "run_plan_test.moc"
