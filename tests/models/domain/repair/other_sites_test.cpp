#include "models/domain/repair/resend_result.h"
#include "models/domain/runs/affected.h"
#include "tests/models/domain/repair/two_sides.h"
#include "tests/support/habits.h"
#include "tests/support/runner.h"

namespace readerdesk::testing {

/// The comparison, the policy and the resend's guard, under each site's habits.
class OtherSitesTest : public QObject {
    Q_OBJECT

    using Further = std::function<void(Sides&)>;

    /// With the fields that these habits store.
    static SubscriptionRow row(Habits habits, const QString& status, std::optional<bool> grants = {},
                               const QString& id = "sub_1") {
        const SubscriptionRow blank;
        SubscriptionState state = asStored({status, "price_digital", runningPeriod}, &blank, rulesWith(habits));
        state.period = habits == Habits::Flag ? Period() : state.period;
        return {.id = "row_" + id, .stripeId = id, .state = state, .grants = grants};
    }

    static SubscriptionRow flag(bool on) { return row(Habits::Flag, on ? "active" : "canceled", on, {}); }

    static StripeSubscription later(const QString& status) {
        StripeSubscription subscription = theirSide(status, {"price_digital"}, "sub_2");
        subscription.created = Story::day(31);
        return subscription;
    }

    static Sides listed(const QList<SubscriptionRow>& rows, const QList<StripeSubscription>& subscriptions,
                        const Further& further = {}) {
        Sides sides = sidesOf(rows, subscriptions, further);
        sides.allListed = true;
        return sides;
    }

    static QString obstacleName(const Hold& hold) {
        static const QMap<Obstacle, QString> names = {
            {Obstacle::HiddenByNewer, "hidden"},    {Obstacle::CollectionPaused, "paused"},
            {Obstacle::FurtherCustomer, "further"}, {Obstacle::SiteGrants, "its_rule"},
            {Obstacle::NeverPaid, "never_paid"},    {Obstacle::PaysUnderHeld, "pays"}};
        return names.value(hold.obstacle, codeOf(hold.reason()));
    }

    static QString found(const Sides& sides, const Rules& rules) {
        const Comparison comparison = decide(sides, rules);
        QStringList words;
        for (const Change& change : comparison.changes) {
            words << codeOf(change.kind) + ':' + change.subscriptionId + (change.before ? "" : ":new");
        }
        std::ranges::transform(comparison.held, std::back_inserter(words), obstacleName);
        return words.join(' ');
    }

    static StripeEvent told(const QString& what, const QString& status = "active", int startDay = 30) {
        return Story::event("evt_" + what + status, "customer.subscription." + what,
                            Story::day(status == u"active" ? 31 : 30),
                            Story::subscription(startDay, {{"status", status}}));
    }

    static QList<ResendItem> assessed(Habits habits, const QList<StripeEvent>& events, const Sides& sides,
                                      std::optional<Outcome> logged = {}) {
        QList<ResendItem> items;
        for (const StripeEvent& event : events) {
            items.append({event, true,
                          logged ? std::optional(WebhookRow{.event = event, .outcome = *logged}) : std::nullopt,
                          sides.reader});
        }
        assessResends(items,
                      {rulesWith(habits), {.enabled = true, .enabledEvents = {"*"}}, {{sides.reader.id, sides}}});
        return items;
    }

private slots:
    void differences_data() {
        QTest::addColumn<Habits>("habits");
        QTest::addColumn<Sides>("sides");
        QTest::addColumn<QString>("expected");
        const auto add = [](const char* name, Habits habits, const Sides& sides, const QString& expected) {
            QTest::newRow(name) << habits << sides << expected;
        };
        using enum Habits;
        const StripeSubscription active = theirSide("active");
        const StripeSubscription ended = theirSide("canceled");
        add("what is not stored", Overwriter, listed({row(Overwriter, "active")}, {active}), "");
        add("a plan that is not stored", Checkouts,
            listed({row(Checkouts, "active")}, {theirSide("active", {"price_x"})}), "");
        add("any price is a plan", Mirror, listed({}, {theirSide("active", {"price_x"})}), "grant:sub_1:new");
        add("another price", Mirror, listed({row(Mirror, "active")}, {theirSide("active", {"price_x"})}),
            "correct:sub_1");
        add("a second item's price", Mirror,
            listed({row(Mirror, "active")}, {theirSide("active", {"price_x", "price_digital"})}), "");
        add("a null plan", Overwriter, listed({ourSide("active", {}, {})}, {active}), "");
        add("two on one plan", Mirror, listed({row(Mirror, "active")}, {active, later("active")}), "grant:sub_2:new");
        add("paused is stored", Mirror, listed({row(Mirror, "active")}, {theirSide("paused")}), "revoke:sub_1");
        add("expired as itself", Mirror, listed({row(Mirror, "incomplete_expired")}, {theirSide("incomplete_expired")}),
            "");
        add("past due", Mirror, listed({row(Mirror, "past_due")}, {active}), "grant:sub_1");

        add("ended, and granting", Overwriter, listed({row(Overwriter, "canceled", true)}, {ended}), "revoke:sub_1");
        add("paused, and granting", Overwriter, listed({row(Overwriter, "paused", true)}, {theirSide("paused")}),
            "its_rule");
        const SubscriptionRow hidden = row(Overwriter, "active", false);
        add("hidden by a newer row", Overwriter,
            listed({hidden, row(Overwriter, "incomplete", false, "sub_2")}, {active, later("incomplete")}), "hidden");
        add("hidden by a paid row", Overwriter,
            listed({hidden, row(Overwriter, "active", true, "sub_2")}, {active, later("active")}), "");
        add("the newer row is paid by now", Overwriter,
            listed({hidden, row(Overwriter, "incomplete", false, "sub_2")}, {active, later("active")}), "grant:sub_2");
        add("ending the row that hides", Overwriter,
            listed({hidden, row(Overwriter, "active", true, "sub_2")}, {active, later("canceled")}), "pays");
        add("a row that would hide", Overwriter, listed({row(Overwriter, "active", true)}, {active, later("past_due")}),
            "");
        const SubscriptionRow withheld = row(Queue, "active", false);
        add("collection paused", Queue,
            listed({withheld}, {active}, [](Sides& s) { s.subscriptions[0].collectionPaused = true; }), "paused");
        add("a pause that was lifted", Queue, listed({withheld}, {active}), "grant:sub_1");
        add("a further customer", Queue,
            listed({withheld}, {active}, [](Sides& s) { s.reader.furtherCustomers = {"cus_1"}; }), "further");
        const auto canceledOn = [](int ours, int theirs) {
            return [=](Sides& s) {
                s.rows[0].state.canceledAt = Story::day(ours);
                s.subscriptions[0].canceledAt = Story::day(theirs);
            };
        };
        add("its own clock", Mirror, listed({row(Mirror, "active")}, {active}, canceledOn(30, 31)), "");
        add("a time to come", Mirror, listed({row(Mirror, "active")}, {active}, canceledOn(40, 31)), "correct:sub_1");

        const SubscriptionRow gift = row(Queue, "active", true, {});
        add("a gift", Queue, listed({gift}, {ended}), "");
        add("a gift and a payment", Queue, listed({gift}, {active}), "grant:sub_1:new");
        const SubscriptionRow begun = row(Checkouts, "incomplete", false, {});
        const Further naming = [](Sides& s) { s.subscriptions[0].metadata = {{"subscriptionId", "row_"}}; };
        add("a checkout that was left", Checkouts, listed({begun}, {}), "");
        add("a checkout that was paid", Checkouts, listed({begun}, {active}, naming), "grant:sub_1");
        add("a checkout that failed", Checkouts, listed({begun}, {theirSide("incomplete_expired")}, naming), "");
        add("another checkout", Checkouts, listed({begun}, {active}), "grant:sub_1:new");
        const Further renaming = [](Sides& s) { s.subscriptions[1].metadata = {{"subscriptionId", "row_sub_1"}}; };
        add("a row that an ended one overwrote", Checkouts,
            listed({row(Checkouts, "past_due")}, {ended, later("active")}, renaming), "grant:sub_2");
        add("a row that a running one has", Checkouts,
            listed({row(Checkouts, "past_due")}, {theirSide("past_due"), later("active")}, renaming),
            "grant:sub_2:new");
        add("one subscription, two rows", Checkouts,
            listed({row(Checkouts, "active"), row(Checkouts, "canceled")}, {ended},
                   [](Sides& s) { s.rows[1].id = "twin"; }),
            "revoke:sub_1");

        add("flag on", Flag, listed({flag(true)}, {ended, later("active")}), "");
        add("flag off", Flag, listed({flag(false)}, {ended, later("active")}), "grant:sub_2");
        add("flag rightly off", Flag, listed({flag(false)}, {theirSide("past_due")}), "");
        add("flag left on", Flag, listed({flag(true)}, {ended}), "revoke:sub_1");
        add("flag, nothing at Stripe", Flag, listed({flag(true)}, {}), "never_paid");
        add("flag, a failed checkout", Flag, listed({flag(true)}, {theirSide("incomplete_expired")}), "never_paid");
        add("flag, Stripe not asked", Flag, sidesOf({flag(true)}, {}), "");
        add("flag, no customer", Flag, listed({flag(true)}, {}, [](Sides& s) { s.reader.customerId.clear(); }), "");
        add("flag, one unread", Flag, listed({flag(true)}, {ended}, [](Sides& s) { s.unread = {{"sub_2", "500"}}; }),
            "read_failed read_failed");
        add("flag, paid elsewhere", Flag,
            listed({flag(true)}, {ended}, [](Sides& s) { s.paidElsewhere = {later("active")}; }), "needs_decision");
        add("team, its own", Team, listed({row(Team, "active")}, {active, later("active")}), "");
        add("team, moved on", Team, listed({row(Team, "active")}, {ended, later("active")}), "correct:sub_2");
        add("team, ended by the other", Team, listed({row(Team, "canceled", {}, {})}, {ended, later("active")}),
            "grant:sub_2");
        add("team, ended", Team, listed({row(Team, "active")}, {ended}), "revoke:sub_1");
        add("team, no word on its own", Team,
            listed({row(Team, "active")}, {later("canceled")}, [](Sides& s) { s.vanished = {"sub_1"}; }),
            "not_found_at_stripe");
    }
    void differences() {
        QFETCH(Habits, habits);
        QFETCH(Sides, sides);
        const Rules rules = rulesWith(habits);
        QTEST(found(sides, rules), "expected");
        sides.rows = rowsAfter(sides.rows, decide(sides, rules).changes);
        QVERIFY(decide(sides, rules).changes.isEmpty());
    }

    void plansNamedInCodeAreComparedOnlyIfListed() {
        Rules rules = rulesWith(Habits::Mirror);
        rules.catalogue = Catalogue::of(
            {{"basic", "basic", "price_digital"}, {"basic", "basic", "price_yearly"}, {"pro", "pro", "price_pro"}},
            false);
        const SubscriptionRow basic = ourSide("active", "basic");
        QCOMPARE(found(listed({basic}, {theirSide("active", {"price_yearly"})}), rules), "");
        QCOMPARE(found(listed({basic}, {theirSide("active", {"price_unlisted"})}), rules), "");
        QCOMPARE(found(listed({basic}, {theirSide("active", {"price_pro"})}), rules), "correct:sub_1");
        QCOMPARE(found(listed({}, {theirSide("active", {"price_unlisted"})}), rules), "unknown_plan");
    }

    void aFlagLeftOnIsUnpaidAccessAndAGiftIsNot() {
        const Rules rules = rulesWith(Habits::Flag);
        Sides sides = listed({flag(true)}, {theirSide("canceled")});
        QCOMPARE(harmTo(sides, decide(sides, rules), rules, false)->harm, Harm::Unpaid);
        QVERIFY(harmTo(sides, decide(sides, rules), rules, true)->mended);
        sides.rows[0].isGift = true;
        QVERIFY(!harmTo(sides, decide(sides, rules), rules, false));
    }

    void resends_data() {
        QTest::addColumn<Habits>("habits");
        QTest::addColumn<QList<StripeEvent>>("events");
        QTest::addColumn<Sides>("sides");
        QTest::addColumn<std::optional<Outcome>>("logged");
        QTest::addColumn<QString>("expected");
        const auto add = [](const char* name, Habits habits, const QList<StripeEvent>& events, const Sides& sides,
                            const QString& expected, std::optional<Outcome> logged = {}) {
            QTest::newRow(name) << habits << events << sides << logged << expected;
        };
        using enum Habits;
        const StripeSubscription active = theirSide("active");
        const auto lockedOut = [&](Habits habits) { return listed({row(habits, "past_due")}, {active}); };
        const StripeEvent overdue = told("updated", "past_due");
        add("any event makes it read afresh", Mirror, {overdue}, lockedOut(Mirror), "should_work");
        add("a failed one runs again", Mirror, {overdue}, lockedOut(Mirror), "should_work", Outcome::Failed);
        add("a handled one does not", Mirror, {overdue}, lockedOut(Mirror), "doubtful", Outcome::Handled);
        add("afresh, Stripe unread", Queue, {overdue}, listed({row(Queue, "past_due")}, {}), "unverified");
        add("afresh, an ending that harms", Queue, {told("updated")},
            listed({row(Queue, "active")}, {theirSide("canceled"), later("active")}), "would_remove_access");
        add("the newest payload", Overwriter, {told("updated")}, lockedOut(Overwriter), "should_work");
        add("an old payload", Overwriter, {overdue}, listed({row(Overwriter, "active")}, {active}),
            "would_remove_access");
        add("an old one that was handled", Overwriter, {overdue}, listed({row(Overwriter, "active")}, {active}),
            "would_remove_access", Outcome::Handled);
        add("an old period beside the newest", Checkouts, {told("updated", "trialing", 0), told("updated")},
            listed({row(Checkouts, "active")}, {active}), "out_of_date, doubtful");
        add("reviving an ended row", Overwriter, {told("updated")},
            listed({row(Overwriter, "canceled")}, {theirSide("canceled")}), "already_ended");
        add("a creation over a row", Overwriter, {told("created")}, lockedOut(Overwriter), "doubtful");
        add("an update makes a row", Overwriter, {told("updated")}, listed({}, {active}), "should_work");
        add("a row that would hide", Overwriter, {told("created", "incomplete")},
            listed({row(Overwriter, "active", true, "sub_2")}, {theirSide("incomplete"), later("active")}),
            "needs_decision");
        add("an update with no row", Checkouts, {told("updated")}, listed({}, {active}), "doubtful");
        add("an update over another row", Checkouts, {told("updated")},
            listed({row(Checkouts, "active", {}, "sub_2")}, {active, later("active")}), "would_write_another_row");
        add("a creation, then its update", Checkouts, {told("created", "incomplete"), told("updated")},
            listed({}, {active}), "should_work, should_work");
        add("newer than the marker", Marker, {told("updated")}, lockedOut(Marker), "should_work");
        add("a tie with the marker", Marker, {told("updated")},
            listed({row(Marker, "incomplete")}, {active}, [](Sides& s) { s.rows[0].marker = Story::day(31); }),
            "doubtful");
        add("a flag", Flag, {told("updated")}, listed({flag(false)}, {active}), "should_work");
        add("an older date", Flag, {told("updated", "active", 0)}, listed({flag(false)}, {active}), "out_of_date");
        add("one ending, another paid", Flag, {told("deleted", "canceled")},
            listed({flag(true)}, {theirSide("canceled"), later("active")}), "would_remove_access");
        const StripeEvent payment = Story::event("evt_paid", "invoice.paid", Story::day(30),
                                                 {{"customer", "cus_1"}, {"subscription", "sub_1"}});
        add("a payment", Queue, {payment}, lockedOut(Queue), "doubtful mails");
        add("an old payment, handler unknown", Flag, {payment}, listed({flag(false)}, {theirSide("canceled")}),
            "out_of_date mails");
    }
    void resends() {
        QFETCH(Habits, habits);
        QFETCH(QList<StripeEvent>, events);
        QFETCH(Sides, sides);
        QFETCH(std::optional<Outcome>, logged);
        QStringList words;
        for (const ResendItem& item : assessed(habits, events, sides, logged)) {
            words << (item.assessment.refusal ? codeOf(*item.assessment.refusal) : codeOf(item.prospect())) +
                         (item.assessment.mayMail ? " mails" : "");
        }
        QTEST(words.join(", "), "expected");
    }

    void aResendIsAppliedWhenTheRowsShowIt() {
        for (const Habits habits : {Habits::Mirror, Habits::Queue, Habits::Overwriter, Habits::Marker}) {
            const Rules rules = rulesWith(habits);
            const Sides sides = listed({row(habits, "past_due")}, {theirSide("active")});
            const ResendItem item = assessed(habits, {told("updated")}, sides).first();
            QVERIFY(item.arrivalShows(rules.vocabulary));
            QVERIFY(!rowsShow(sides.rows, *item.expectedWrite(), rules));
            QVERIFY(!rowsShow({row(habits, "active", false)}, *item.expectedWrite(), rules));
            QVERIFY(rowsShow({row(habits, "active")}, *item.expectedWrite(), rules));
            QCOMPARE(observeResend(item, {.written = true}, rules.vocabulary), ResendResult::Applied);
            QCOMPARE(observeResend(item, {WebhookRow{.outcome = Outcome::Handled}}, rules.vocabulary), std::nullopt);
            QCOMPARE(observeResend(item, {WebhookRow{.outcome = Outcome::Failed}}, rules.vocabulary),
                     ResendResult::Failed);
        }
    }
};

READERDESK_TEST(OtherSitesTest)

} // namespace readerdesk::testing

#include "other_sites_test.moc"
