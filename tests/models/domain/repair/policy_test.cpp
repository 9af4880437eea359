#include "models/domain/repair/policy.h"
#include "tests/models/domain/repair/two_sides.h"
#include "tests/support/runner.h"

namespace readerdesk::testing {
namespace {

/// "revoke 1, 2 needs_decision": each subscription goes by its number.
QString decided(const Sides& sides, const Mandate& mandate = {}) {
    const Comparison comparison = decide(sides, storyRules(), mandate);
    QStringList words;
    for (const Change& change : comparison.changes) {
        words << codeOf(change.kind) + ' ' + change.subscriptionId.right(1);
    }
    for (const Hold& hold : comparison.held) {
        words << hold.subscriptionId.right(1) + ' ' + codeOf(hold.reason());
    }
    return words.join(", ");
}

StripeSubscription secondOn(const QString& price, const QString& status = "active") {
    return theirSide(status, {price}, "sub_2");
}

Sides leaver(const std::function<void(Sides&)>& further = {}) {
    return sidesOf({ourSide("active")}, {theirSide("canceled")}, further);
}

Sides lapsedPayer(const std::function<void(Sides&)>& further = {}) {
    return sidesOf({ourSide("active", digital, endedPeriod)}, {theirSide("active")}, further);
}

Sides resubscriber(const Period& oldPeriod, const std::function<void(Sides&)>& further = {}) {
    return sidesOf({ourSide("active", digital, oldPeriod)}, {theirSide("canceled"), secondOn("price_digital")},
                   further);
}

void paysElsewhere(Sides& sides) {
    sides.paidElsewhere = {secondOn("price_premium")};
}

void othersUnread(Sides& sides) {
    sides.othersRead = false;
}

void exempted(Sides& sides) {
    sides.exemptions = {{"sub_1", Story::day(40)}};
}

void givenByHand(Sides& sides) {
    sides.handEdits = {{"sub_1", HandEdit::GaveAccess}};
}

void addPolicyColumns() {
    QTest::addColumn<Sides>("sides");
    QTest::addColumn<Mandate>("mandate");
    QTest::addColumn<QString>("expected");
}

void addCase(const char* name, const Sides& sides, const Mandate& mandate, const QString& expected) {
    QTest::newRow(name) << sides << mandate << expected;
}

void checkCase() {
    QFETCH(Sides, sides);
    QFETCH(Mandate, mandate);
    QFETCH(QString, expected);
    QCOMPARE(decided(sides, mandate), expected);
}

} // namespace

class PolicyTest : public QObject {
    Q_OBJECT

private slots:
    void noPayerLosesWhatTheyPayFor_data() {
        addPolicyColumns();
        addCase("someone who has left", leaver(), {}, "revoke 1");
        addCase("subscribed again", resubscriber(runningPeriod), {}, "revoke 1, grant 2");
        addCase("pays under an unlinked customer", leaver(paysElsewhere), {}, "1 needs_decision");
        addCase("an unlinked customer who has left too",
                leaver([](Sides& s) { s.paidElsewhere = {secondOn("price_digital", "canceled")}; }), {}, "revoke 1");
        addCase("other customers unread", leaver(othersUnread), {}, "1 read_failed");
        addCase("another subscription unread", leaver([](Sides& s) { s.unread = {{"sub_2", "Down."}}; }), {},
                "2 read_failed, 1 read_failed");
        addCase("pays under another reader's row", leaver([](Sides& s) { s.misplaced = {"sub_2"}; }), {},
                "2 needs_decision, 1 needs_decision");
        addCase("moved to a price without a plan", leaver([](Sides& s) { s.subscriptions << secondOn("price_gift"); }),
                {}, "2 unknown_plan, 1 needs_decision");
        addCase("a paid row gives all that this one gave", resubscriber(runningPeriod, othersUnread), {},
                "revoke 1, grant 2");
        addCase("a paid row gives less than is paid for elsewhere",
                sidesOf({ourSide("active", premium)}, {theirSide("active")}, paysElsewhere), {}, "1 needs_decision");
        addCase("what gives nothing ends whoever pays elsewhere",
                sidesOf({ourSide("active", digital, endedPeriod)}, {theirSide("canceled")}, paysElsewhere), {},
                "correct 1");
        addCase("a grant waits for nobody's other customers", lapsedPayer(othersUnread), {}, "extend 1");
    }
    void noPayerLosesWhatTheyPayFor() { checkCase(); }

    void nobodyIsOverruledUnseen_data() {
        addPolicyColumns();
        const Mandate run{.overrulesStaff = false};
        const Sides banned = sidesOf({ourSide("canceled")}, {theirSide("active")},
                                     [](Sides& s) { s.handEdits = {{"sub_1", HandEdit::EndedAccess}}; });
        addCase("exempt", leaver(exempted), {}, "1 exempt");
        addCase("no longer exempt", leaver([](Sides& s) { s.exemptions = {{"sub_1", Story::day(31)}}; }), {},
                "revoke 1");
        addCase("an exemption stops no grant", lapsedPayer(exempted), {}, "extend 1");
        addCase("given by hand, in a run", leaver(givenByHand), run, "1 needs_decision");
        addCase("given by hand, alone", leaver(givenByHand), {}, "revoke 1");
        addCase("ended by hand, in a run", banned, run, "1 needs_decision");
        addCase("ended by hand, alone", banned, {}, "grant 1");
        addCase("ended by an event or by us", sidesOf({ourSide("canceled")}, {theirSide("active")}), run, "grant 1");
    }
    void nobodyIsOverruledUnseen() { checkCase(); }

    void supportOnlyGives_data() {
        addPolicyColumns();
        const Mandate support{.engineer = false};
        addCase("a renewal", lapsedPayer(), support, "extend 1");
        addCase("an ending", leaver(), support, "1 needs_engineer");
        addCase("a locked-out reader's downgrade",
                sidesOf({ourSide("active", premium, endedPeriod)}, {theirSide("active")}), support, "extend 1");
        addCase("a downgrade with access", sidesOf({ourSide("active", premium)}, {theirSide("active")}), support,
                "1 needs_engineer");
        addCase("a lapsed row in a payer's way", resubscriber(endedPeriod), support, "correct 1, grant 2");
        addCase("a running row in the way", resubscriber(runningPeriod), support, "1 needs_engineer, 2 needs_engineer");
        addCase("a lapsed row in nobody's way",
                sidesOf({ourSide("past_due", digital, endedPeriod)}, {theirSide("canceled")}), support,
                "1 needs_engineer");
        addCase("a new row that gives nothing",
                sidesOf({}, {theirSide("unpaid", {"price_digital"}, "sub_1", endedPeriod)}), support,
                "1 needs_engineer");
    }
    void supportOnlyGives() { checkCase(); }

    void aRunKeepsToItsMandate_data() {
        addPolicyColumns();
        const Mandate revocations{.brake = Brake{Obstacle::TooManyRevocations, 25}};
        const Mandate changes{.brake = Brake{Obstacle::TooManyChanges, 500}};
        const Sides newcomer = sidesOf({}, {theirSide("active")});
        addCase("many revocations hold an ending", leaver(), revocations, "1 too_many_revocations");
        addCase("many revocations hold no grant", newcomer, revocations, "grant 1");
        addCase("many changes hold a grant", newcomer, changes, "1 too_many_changes");
        addCase("many changes hold no renewal", lapsedPayer(), changes, "extend 1");
        addCase("an ending that was counted", leaver(), {.revocable = QStringList{"sub_1"}}, "revoke 1");
        addCase("an ending that was not", leaver(), {.revocable = QStringList{}}, "1 changed_meanwhile");
        addCase("in flight", leaver(), {.inFlight = {"sub_1"}}, "1 skipped");
        addCase("an ending waits for another ending in flight", leaver(), {.inFlight = {"sub_2"}}, "1 skipped");
        addCase("an ending waits for a start in flight", resubscriber(runningPeriod), {.inFlight = {"sub_2"}},
                "2 skipped, 1 skipped");
        addCase("a renewal waits for no other subscription",
                lapsedPayer([](Sides& s) { s.subscriptions << secondOn("price_premium"); }), {.inFlight = {"sub_2"}},
                "extend 1, 2 skipped");
        addCase("an ending waits for a grant that is left out", resubscriber(runningPeriod), {.leftOut = {"sub_2"}},
                "2 skipped, 1 skipped");
        addCase("restorations only: an ending", leaver(), {.restorationsOnly = true}, "1 skipped");
        addCase("restorations only: what it takes", resubscriber(endedPeriod), {.restorationsOnly = true},
                "correct 1, grant 2");
    }
    void aRunKeepsToItsMandate() { checkCase(); }

    void anUnlinkEndsOnlyWhatItNames_data() {
        addPolicyColumns();
        const auto linked = [](const QList<StripeSubscription>& own, const QList<SubscriptionRow>& ownRows = {}) {
            return sidesOf(QList{ourSide("active")} + ownRows, own, [](Sides& s) {
                s.disowned = {{"sub_1", "cus_2"}};
                exempted(s);
                othersUnread(s);
            });
        };
        const Mandate unlink{.unlinking = "cus_2"};
        addCase("whatever is exempt or unread", linked({}), unlink, "revoke 1");
        addCase("not without being asked", linked({}), {}, "1 needs_decision");
        addCase("not for another customer", linked({}), {.unlinking = "cus_3"}, "1 needs_decision");
        addCase("their own takes its place", linked({secondOn("price_digital")}), unlink, "revoke 1, grant 2");
        addCase("their own ending is left",
                linked({secondOn("price_premium", "canceled")}, {ourSide("active", premium, runningPeriod, "sub_2")}),
                unlink, "revoke 1, 2 skipped");
    }
    void anUnlinkEndsOnlyWhatItNames() { checkCase(); }

    void otherCustomersAreSoughtOnlyWhereTheyMatter() {
        const Rules rules = storyRules();
        QVERIFY(!needsOtherCustomers(lapsedPayer(othersUnread), rules));
        QVERIFY(!needsOtherCustomers(resubscriber(runningPeriod, othersUnread), rules));
        QVERIFY(needsOtherCustomers(leaver(othersUnread), rules));
        QVERIFY(needsOtherCustomers(sidesOf({ourSide("active", premium)}, {theirSide("active")}, othersUnread), rules));
    }
};

READERDESK_TEST(PolicyTest)

} // namespace readerdesk::testing

#include "policy_test.moc"
