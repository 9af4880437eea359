#include "models/domain/timeline/episodes.h"
#include "tests/support/runner.h"
#include "tests/support/story.h"

using namespace readerdesk;
using testing::Story;

class EpisodesTest : public QObject {
    Q_OBJECT

    /// "a b | c", newest first, with the head of each in brackets.
    static QString outline(const Story& story) {
        const Timeline timeline = story.timeline();
        QStringList episodes;
        for (const Episode& episode : episodesOf(timeline)) {
            QStringList keys;
            for (const qsizetype index : episode.entries) {
                const QString key = timeline.entries.at(index).key.section(':', 0, 0);
                keys << (index == episode.head && episode.entries.size() > 1 ? '[' + key + ']' : key);
            }
            episodes << keys.join(' ');
        }
        return episodes.join(" | ");
    }

    static void receive(Story& story, const QString& id, const QString& type, Instant at, const QJsonObject& object) {
        story.receive(Story::event(id, type, at, object), Outcome::Ignored, "stale_delivery");
    }

    static void pay(Story& story, const QString& id, Instant at, const QString& subscription = "sub_1") {
        receive(story, id, "invoice.paid", at,
                {{"id", "in_" + id}, {"customer", "cus_1"}, {"subscription", subscription}, {"charge", "ch_" + id}});
    }

private slots:
    void aRenewalHoldsItsChangeItsPaymentAndThatPaymentsCharge() {
        Story story;
        pay(story, "first", Story::day(0) - 1s);
        story.apply(Story::creation());
        story.apply(Story::renewal());
        receive(story, "charged", "charge.succeeded", Story::day(30) + 1h - 1s, {{"id", "ch_second"}});
        pay(story, "second", Story::day(30) + 1h);
        receive(story, "refunded", "charge.refunded", Story::day(31), {{"id", "ch_second"}});
        QCOMPARE(outline(story), "refunded | second charged outbox [evt_renew] | outbox [evt_start] first");
        const Timeline timeline = story.timeline();
        QCOMPARE(timeline.entries.at(*episodesOf(timeline).at(1).payment).key, "second");
    }

    void aFailedRenewalTellsOfItselfAndOfTheLapse() {
        Story story;
        story.apply(Story::creation());
        story.receive(Story::renewal(), Outcome::Failed);
        pay(story, "paid", Story::day(30) + 1h);
        QCOMPARE(outline(story), "paid lapse [evt_renew] | outbox [evt_start]");
        const Episode newest = episodesOf(story.timeline()).first();
        QVERIFY(newest.lostAccess);
        QCOMPARE(newest.telling, newest.head);
    }

    void noLineHidesASecondChangeOrAnotherSubscription() {
        Story story;
        story.apply(Story::creation());
        story.apply(Story::event("evt_end", "customer.subscription.deleted", Story::day(0) + 1min,
                                 Story::subscription(0, {{"status", "canceled"}})));
        pay(story, "other", Story::day(0) + 2min, "sub_2");
        pay(story, "later", Story::day(1));
        QCOMPARE(outline(story), "later | other | outbox [evt_end] | outbox [evt_start]");
    }

    void aResendHoldsWhatItChangedAndANoteStandsAlone() {
        Story story;
        story.apply(Story::creation());
        story.apply(Story::renewal(), 24h);
        story.facts.stored.actions = {
            {.id = "1", .at = Story::day(31) - 1s, .kind = ActionKind::Resend, .subject = "evt_renew", .actor = "sam"},
            {.id = "2", .at = Story::day(31) + 1s, .kind = ActionKind::Note, .actor = "sam"}};
        QCOMPARE(outline(story), "action | outbox [action] | lapse [evt_renew] | outbox [evt_start]");
        QVERIFY(episodesOf(story.timeline()).at(1).gaveAccess);
    }

    void aRepairHoldsItsChanges() {
        Story story;
        story.apply(Story::creation());
        SubscriptionState& state = story.facts.stored.rows.first().state;
        const SubscriptionState before = state;
        state.period = {Story::day(30), Story::day(60)};
        story.facts.stored.touches = {{.id = 1, .at = Story::day(31), .actor = "sam", .changed = 1},
                                      {.id = 2, .at = Story::day(31) + 5s, .actor = "sam"}};
        story.facts.stored.changes = {
            {.at = Story::day(31) + 9ms, .subscriptionId = "sub_1", .before = before, .after = state, .actor = "sam"}};
        QCOMPARE(outline(story), "touch | ledger [touch] | lapse | outbox [evt_start]");
    }
};

READERDESK_TEST(EpisodesTest)
#include "episodes_test.moc"
