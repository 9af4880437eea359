#include "models/domain/timeline/spans.h"
#include "tests/support/runner.h"
#include "tests/support/story.h"

using namespace readerdesk;
using testing::Story;

class SpansTest : public QObject {
    Q_OBJECT

    static Span days(int from, int until) { return {Story::day(from), Story::day(until)}; }

private slots:
    void aPromptRenewalLeavesNoGap() {
        Story story;
        story.apply(Story::creation());
        story.apply(Story::renewal());
        const Timeline timeline = story.timeline();
        QCOMPARE(timeline.entitled, QList{days(0, 60)});
        QCOMPARE(timeline.access, (QList<Span>{{Story::day(0) + 2s, Story::day(60)}}));
        QVERIFY(spansWithout(timeline.entitled, timeline.access).isEmpty());
    }

    void aLateRenewalLeavesOne() {
        Story story;
        story.apply(Story::creation());
        story.apply(Story::renewal(), 24h);
        const Timeline timeline = story.timeline();
        QCOMPARE(spansWithout(timeline.entitled, timeline.access), QList{days(30, 31)});
    }

    void accessHasNoEndUnderBillingsOwnRule() {
        Story story;
        story.facts.rules.access = {};
        story.apply(Story::creation(), 0s);
        QCOMPARE(story.timeline().access, (QList<Span>{{Story::day(0), {}}}));
    }

    void aPeriodThatFellOverdueIsNotOwed() {
        Story story;
        story.apply(Story::creation());
        story.apply(Story::renewal());
        story.verify({Story::subscription(30, {{"status", "past_due"}})});
        QCOMPARE(story.timeline().entitled, QList{days(0, 30)});
    }

    void aCancellationEndsBoth() {
        Story story;
        story.apply(Story::creation(), 0s);
        story.apply(
            Story::event("evt_end", "customer.subscription.deleted", Story::day(10),
                         Story::subscription(0, {{"status", "canceled"}, {"ended_at", toUnix(Story::day(10))}})),
            0s);
        QCOMPARE(story.timeline().entitled, QList{days(0, 10)});
        QCOMPARE(story.timeline().access, QList{days(0, 10)});
    }

    void aRowEditedByHandHasTheLastWord() {
        Story story;
        story.apply(Story::creation(), 0s);
        story.facts.stored.rows.first().state.status = "canceled";
        story.facts.stored.rows.first().updatedAt = Story::day(12);
        QCOMPARE(story.timeline().access, QList{days(0, 12)});
        QCOMPARE(story.timeline().entries.last().status, EntryStatus::Unexplained);
        QCOMPARE(story.timeline().entries.last().at, Story::day(12));
    }

    void accessThatAnUnlinkEndedStaysOnceTheRowIsAnotherReaders() {
        Story story;
        const SubscriptionState live{"active", "plan_1", {Story::day(0), Story::day(30)}};
        SubscriptionState ended = live;
        ended.status = "canceled";
        story.facts.stored.changes = {{.id = 1, .at = Story::day(1), .subscriptionId = "sub_1", .after = live}};
        QVERIFY(story.timeline().access.isEmpty());
        story.facts.stored.changes.append(
            {.id = 2, .at = Story::day(5), .subscriptionId = "sub_1", .before = live, .after = ended});
        QCOMPARE(story.timeline().access, QList{days(1, 5)});
    }

    void aPauseLeavesWhatWasOwed() {
        Story story;
        story.apply(Story::creation());
        story.verify({Story::subscription(0, {{"status", "paused"}})});
        QCOMPARE(story.timeline().entitled, QList{days(0, 30)});
    }

    void subtracts() {
        QCOMPARE(spansWithout({days(0, 10)}, {days(2, 3), days(5, 20)}), (QList{days(0, 2), days(3, 5)}));
        QCOMPARE(spansWithout({{Story::day(0), {}}}, {days(-1, 4)}), (QList<Span>{{Story::day(4), {}}}));
        QVERIFY(spansWithout({days(1, 2)}, {{Story::day(0), {}}}).isEmpty());
    }

    void aSpanHoldsItsStartAndNotItsEnd() {
        QVERIFY(covers({days(0, 1)}, Story::day(0)));
        QVERIFY(!covers({days(0, 1)}, Story::day(1)));
        QVERIFY(!covers({}, Story::day(0)));
    }
};

READERDESK_TEST(SpansTest)
#include "spans_test.moc"
