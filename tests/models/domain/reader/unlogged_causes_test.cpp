#include "models/domain/reader/event_search.h"
#include "tests/support/habits.h"
#include "tests/support/runner.h"

namespace readerdesk::testing {

/// Causes, hand edits and the timeline where the site records less than everything.
class UnloggedCausesTest : public QObject {
    Q_OBJECT

    using Step = std::function<void(Story&)>;

    static StripeEvent update(const QString& id, int day, const QString& status, bool pending = false) {
        StripeEvent event =
            Story::event(id, status == u"canceled" ? "customer.subscription.deleted" : "customer.subscription.updated",
                         Story::day(day), Story::subscription(30, {{"status", status}}));
        event.pendingWebhooks = pending ? 1 : 0;
        return event;
    }

    /// The row was written on day 30, and Stripe was seen to have these events without a row.
    static Story story(Habits habits, const QString& ours, const QString& theirs, const QList<StripeEvent>& rowless) {
        Story told;
        const Rules& rules = told.facts.rules = rulesWith(habits);
        const SubscriptionRow blank;
        const SubscriptionState state{ours, "price_digital", {Story::day(30), Story::day(60)}};
        told.facts.stored.rows = {{.id = "1",
                                   .stripeId = habits == Habits::Flag ? "" : "sub_1",
                                   .state = asStored(state, &blank, rules),
                                   .updatedAt = Story::day(30) + 2s}};
        told.verify({Story::subscription(30, {{"status", theirs}})}, rowless);
        told.facts.stripe->endpoint = Endpoint{.enabled = true, .enabledEvents = {"*"}};
        return told;
    }

    static QString statusesOf(const Story& told) {
        QStringList words;
        for (const TimelineEntry& entry : told.timeline().entries) {
            words << codeOf(entry.status);
        }
        return words.join(' ');
    }

private slots:
    void causes_data() {
        QTest::addColumn<Habits>("habits");
        QTest::addColumn<QList<StripeEvent>>("rowless");
        QTest::addColumn<Step>("step");
        QTest::addColumn<QString>("expected");
        const auto add = [](
                             const char* name, Habits habits, const QList<StripeEvent>& rowless,
                             const QString& expected, const Step& step = [](Story&) {}) {
            QTest::newRow(name) << habits << rowless << step << expected;
        };
        using enum Habits;
        const StripeEvent delivered = update("evt_paid", 31, "active");
        const StripeEvent undelivered = update("evt_paid", 31, "active", true);
        const auto logged = [](const StripeEvent& event, Outcome outcome) {
            return [=](Story& s) { s.receive(event, outcome); };
        };
        add("absent from a full log", Mirror, {delivered}, "event_missing/resend");
        add("undelivered", Overwriter, {undelivered}, "event_missing/resend");
        add("undelivered, on a flag", Flag, {undelivered}, "event_missing/resend");
        add("undelivered, after one that got through", Overwriter, {update("evt_old", 29, "active"), undelivered},
            "event_missing/resend");
        add("delivered", Overwriter, {delivered}, "event_no_effect/reconcile");
        add("delivered, in a search cut short", Overwriter, {delivered}, "drift/reconcile",
            [](Story& s) { s.facts.stripe->eventSearchCut = true; });
        add("delivered, and written over since", Overwriter, {delivered}, "drift/reconcile",
            [](Story& s) { s.facts.stored.rows[0].updatedAt = Story::day(32); });
        add("never sent", Overwriter, {delivered}, "event_not_sent/reconcile",
            [](Story& s) { s.facts.stripe->endpoint->enabled = false; });
        add("no event", Marker, {}, "drift/reconcile");
        add("only in our index", Marker, {}, "drift/reconcile",
            [=](Story& s) { s.facts.stored.indexedWithoutRow = {undelivered}; });
        add("failed", Mirror, {}, "event_failed/resend", logged(delivered, Outcome::Failed));
        add("unfinished", Queue, {}, "event_unprocessed/resend", logged(delivered, Outcome::Unprocessed));
        add("a failure made good", Queue, {}, "drift/reconcile",
            logged(update("evt_old", 29, "active"), Outcome::Failed));
        add("moved on since our repair", Overwriter, {undelivered}, "event_missing/resend", [](Story& s) {
            s.facts.stored.changes = {{.subscriptionId = "sub_1", .after = {"active", "price_digital"}}};
        });
    }
    void causes() {
        QFETCH(Habits, habits);
        QFETCH(QList<StripeEvent>, rowless);
        QFETCH(Step, step);
        Story told = story(habits, habits == Habits::Flag ? "canceled" : "past_due", "active", rowless);
        step(told);
        const Verdict verdict = told.verdict();
        QTEST(codeOf(verdict.cause) + '/' + codeOf(verdict.nextStep), "expected");
        QVERIFY(told.facts.sides().handEdits.isEmpty());
    }

    void onlyTheNewestPayloadIsAdvised() {
        const Story told = story(Habits::Overwriter, "past_due", "active",
                                 {update("evt_1", 30, "unpaid", true), update("evt_2", 31, "active", true)});
        QCOMPARE(told.verdict().eventsToResend, QStringList{"evt_2"});
    }

    void anOldDeliveredEventEndsNoSearch() {
        const Story told = story(Habits::Overwriter, "past_due", "active", {update("evt_old", 29, "active")});
        QVERIFY(unexplainedSince(told.verdict().comparison.changes, CaseFile(told.facts)));
    }

    void aHandEditNeedsEvidence() {
        QCOMPARE(story(Habits::Overwriter, "canceled", "active", {}).facts.sides().handEdits.value("sub_1"),
                 HandEdit::EndedAccess);
        QVERIFY(story(Habits::Team, "canceled", "active", {}).facts.sides().handEdits.isEmpty());
        for (const Habits habits : {Habits::Mirror, Habits::Overwriter}) {
            Story told = story(habits, "active", "canceled", {});
            QVERIFY(told.facts.sides().handEdits.isEmpty());
            told.receive(update("evt_end", 29, "canceled"), Outcome::Handled);
            QCOMPARE(told.facts.sides().handEdits.contains("sub_1"), habits == Habits::Mirror);
        }
    }

    void theTimelineClaimsOnlyWhatCanBeSeen() {
        Story told = story(Habits::Queue, "active", "active",
                           {update("evt_1", 28, "active"), update("evt_2", 31, "active", true)});
        told.receive(update("evt_0", 29, "active"), Outcome::Unprocessed);
        QCOMPARE(statusesOf(told), "delivered superseded unlogged");
        told.facts.stripe->otherEndpoints = QList<Endpoint>();
        QCOMPARE(statusesOf(told), "delivered superseded undelivered");
        QCOMPARE(told.timeline().unseen.last().until, Story::day(30) + 2s);

        Story logging = story(Habits::Mirror, "active", "active", {});
        logging.receive(update("evt_1", 30, "active"), Outcome::Handled);
        QCOMPARE(statusesOf(logging), "handled");
    }

    void aGiftIsShownAndAsksForNothing() {
        Story told = story(Habits::Queue, "active", "canceled", {});
        told.facts.stored.rows[0].stripeId.clear();
        const Verdict verdict = told.verdict();
        QVERIFY(verdict.byGift && verdict.hasAccess && !verdict.comparison.differs());
        QCOMPARE(verdict.nextStep, NextStep::None);
    }
};

READERDESK_TEST(UnloggedCausesTest)

} // namespace readerdesk::testing

#include "unlogged_causes_test.moc"
