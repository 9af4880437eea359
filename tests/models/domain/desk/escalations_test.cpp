#include "models/domain/desk/escalations.h"
#include "tests/support/runner.h"
#include "tests/support/story.h"

namespace readerdesk::testing {

class EscalationsTest : public QObject {
    Q_OBJECT

    static Action entry(const QString& id, int day, ActionKind kind, const QString& closes = {}) {
        return {.id = id, .at = Story::day(day), .kind = kind, .details = {{"escalation", closes}}};
    }

private slots:
    void onlyWhatWasWrongIsCalledFixed() {
        const auto brief = [](Cause cause, bool has, std::optional<bool> should) {
            const Verdict verdict{.hasAccess = has, .shouldHaveAccess = should, .cause = cause};
            return VerdictBrief::fromJson(VerdictBrief::of(verdict, "headline").toJson());
        };
        const VerdictBrief healthy = brief(Cause::Healthy, true, true);
        const VerdictBrief lockedOut = brief(Cause::EventMissing, false, true);
        const VerdictBrief declined = brief(Cause::PaymentFailed, false, false);
        const auto state = [](const VerdictBrief& then, const VerdictBrief& now) {
            return codeOf(escalationState(then, now));
        };
        QCOMPARE(state(lockedOut, healthy), "fixed");
        QCOMPARE(state(declined, healthy), "fixed");
        QCOMPARE(state(brief(Cause::NeedsDecision, true, true), healthy), "fixed");
        QCOMPARE(state(VerdictBrief::ofStranger(true, {}), healthy), "fixed");
        QCOMPARE(state(healthy, healthy), "agrees");
        QCOMPARE(state(declined, declined), "agrees");
        QCOMPARE(state(brief(Cause::Unverified, true, {}), healthy), "agrees");
        QCOMPARE(state(healthy, lockedOut), "still_wrong");
        QCOMPARE(state(lockedOut, brief(Cause::UnknownPlan, true, true)), "still_wrong");
        QCOMPARE(state(lockedOut, brief(Cause::Unverified, true, {})), "unverified");
    }

    void anOpenEscalationLeadsAndElseTheLastClosed() {
        QList<Action> actions = {entry("a", 1, ActionKind::Escalate), entry("b", 2, ActionKind::Escalate),
                                 entry("n", 3, ActionKind::Note), entry("x", 4, ActionKind::CloseEscalation, "b")};
        QCOMPARE(leadingEscalation(actions)->asked.id, "a");
        QVERIFY(!leadingEscalation(actions)->closing);
        actions.append(entry("y", 5, ActionKind::CloseEscalation, "a"));
        QCOMPARE(leadingEscalation(actions)->closing->id, "y");
        QVERIFY(!leadingEscalation({entry("n", 3, ActionKind::Note)}));
    }
};

READERDESK_TEST(EscalationsTest)

} // namespace readerdesk::testing

#include "escalations_test.moc"
