#include "models/domain/timeline/timeline.h"
#include "tests/support/runner.h"
#include "tests/support/story.h"

using namespace readerdesk;
using testing::Story;

class TimelineTest : public QObject {
    Q_OBJECT

private slots:
    void putsEachCauseBeforeItsEffect() {
        Story story;
        story.apply(Story::creation(), 0s);
        story.apply(Story::renewal(), -3s); // Billing's clock is behind
        QStringList keys;
        for (const TimelineEntry& entry : story.timeline().entries) {
            keys << entry.key;
        }
        QCOMPARE(keys, (QStringList{"evt_start", "outbox:of_evt_start", "evt_renew", "outbox:of_evt_renew"}));
    }

    void tiesAChangeToItsEventHandlerAndMarker() {
        Story story;
        story.apply(Story::creation());
        story.apply(Story::renewal());
        const TimelineEntry entry = story.entry("outbox:of_evt_renew");
        QCOMPARE(entry.status, EntryStatus::Extended);
        QCOMPARE(entry.eventId, "evt_renew");
        QCOMPARE(entry.change->handler, "billing.webhooks");
        QCOMPARE(entry.change->marker, Story::day(30));
        QCOMPARE(instantFromJson(entry.change->before->value("current_period_end")), Story::day(30));
        QVERIFY(!story.entry("outbox:of_evt_start").change->before);
    }

    void showsALostEventAndTheLapseThatFollowed() {
        Story story;
        story.apply(Story::creation());
        story.verify({Story::subscription(30)}, {Story::renewal()});
        QCOMPARE(story.entry("evt_renew").kind, TimelineEntry::Kind::MissingEvent);
        QCOMPARE(story.entry("evt_renew").status, EntryStatus::NeverArrived);
        const TimelineEntry last = story.timeline().entries.last();
        QCOMPARE(last.kind, TimelineEntry::Kind::AccessLapsed);
        QCOMPARE(last.at, Story::day(30));
    }

    void doesNotCallAFreshEventLost() {
        Story story;
        story.facts.rules.now = Story::day(30) + 1min;
        story.verify({Story::subscription(30)}, {Story::renewal()});
        QCOMPARE(story.entry("evt_renew").status, EntryStatus::OnItsWay);
        QVERIFY(!story.entry("evt_renew").isProblem());
    }

    void marksLateAndStaleArrivals() {
        Story story;
        story.apply(Story::creation());
        story.apply(Story::renewal());
        story.receive(Story::event("evt_old", "customer.subscription.updated", Story::day(29), Story::subscription(0)),
                      Outcome::Ignored, "stale_delivery", 48h);
        const TimelineEntry old = story.entry("evt_old");
        QVERIFY(old.outOfOrder);
        QCOMPARE(old.lostToMarker, Story::day(30));
        QCOMPARE(old.status, EntryStatus::Stale);
        QVERIFY(old.late);
        QVERIFY(!story.entry("evt_renew").isProblem());
    }

    void marksAnOlderEventThatWasAppliedLast() {
        Story story;
        story.apply(Story::creation());
        story.apply(Story::renewal());
        story.apply(Story::event("evt_older", "customer.subscription.updated", Story::day(30), Story::subscription(0),
                                 {{"description", "x"}}),
                    7s);
        QCOMPARE(story.entry("evt_older").status, EntryStatus::Handled);
        QVERIFY(story.entry("evt_older").outOfOrder);
    }

    void saysWhenAHandledEventChangedNothing() {
        Story story;
        story.receive(Story::renewal(), Outcome::Handled);
        QCOMPARE(story.entry("evt_renew").status, EntryStatus::NoEffect);
        QCOMPARE(story.entry("evt_renew").tone, Tone::Problem);
    }

    void keepsAnOddPayloadAtItsArrival() {
        Story story;
        story.apply(Story::creation());
        story.receive(
            StripeEvent::fromJson({{"id", "evt_odd"}, {"type", "customer.subscription.updated"}, {"data", 7}}),
            Outcome::Failed, "NoMethodError", -1h);
        QCOMPARE(story.entry("evt_odd").at, story.facts.rules.now - 1h);
        QCOMPARE(story.entry("evt_start").status, EntryStatus::Handled);
    }

    void showsARepairWithItsTouch() {
        Story story;
        story.apply(Story::creation());
        const SubscriptionState before = story.facts.stored.rows.first().state;
        SubscriptionState& after = story.facts.stored.rows.first().state;
        after.period = {Story::day(30), Story::day(60)};
        story.facts.stored.changes = {{.id = 1,
                                       .at = Story::day(31),
                                       .subscriptionId = "sub_1",
                                       .reasonCode = "renewed_at_stripe",
                                       .before = before,
                                       .after = after}};
        story.facts.stored.touches = {{.id = 1, .at = Story::day(31), .actor = "sam", .checked = 1, .changed = 1}};
        story.facts.stored.actions = {{.id = "a", .at = Story::day(31), .kind = ActionKind::Reconcile}};
        QStringList statuses;
        for (const TimelineEntry& entry : story.timeline().entries) {
            statuses << codeOf(entry.status);
        }
        QCOMPARE(statuses, (QStringList{"handled", "granted", "lapsed", "repaired", "extended"}));
        QVERIFY(story.entry("ledger:1").eventId.isEmpty());
    }

    void findsTheEntryThatEvidenceNames() {
        Story story;
        story.apply(Story::creation());
        story.apply(Story::renewal());
        const Timeline timeline = story.timeline();
        QCOMPARE(entryAbout(timeline, "evt_start")->key, "evt_start");
        QCOMPARE(entryAbout(timeline, "sub_1")->key, "outbox:of_evt_renew");
        QVERIFY(!entryAbout(timeline, "cus_other"));
        QVERIFY(!entryAbout(timeline, {}));
    }
};

READERDESK_TEST(TimelineTest)
#include "timeline_test.moc"
