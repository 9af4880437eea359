#include "models/domain/reader/diagnosis.h"
#include "tests/support/runner.h"
#include "tests/support/story.h"

namespace readerdesk::testing {

class DiagnosisTest : public QObject {
    Q_OBJECT

    using Plot = std::function<void(Story&)>;

    static void add(const char* name, const Plot& plot, const QString& expected) {
        Story story;
        story.apply(Story::creation());
        story.verify({Story::subscription(30)});
        plot(story);
        QTest::newRow(name) << story.facts << expected;
    }

    static void addColumns() {
        QTest::addColumn<ReaderFacts>("facts");
        QTest::addColumn<QString>("expected");
    }

    static Plot renewalWas(Outcome outcome, const QString& reason = {}) {
        return [=](Story& story) { story.receive(Story::renewal(), outcome, reason); };
    }

    static SubscriptionState& row(Story& story) { return story.facts.stored.rows.first().state; }

    static StripeEvent ending() {
        return Story::event("evt_end", "customer.subscription.deleted", Story::day(31),
                            Story::subscription(30, {{"status", "canceled"}}));
    }

private slots:
    void theCauseIsTheFateOfTheEventThatCarriedTheNews_data() {
        addColumns();
        const Plot lost = [](Story& story) { story.facts.stripe->eventsWithoutRow = {Story::renewal()}; };
        add("lost", lost, "event_missing evt_renew");
        add(
            "not sent",
            [&](Story& story) {
                lost(story);
                story.facts.stripe->endpoint = Endpoint{.enabled = true, .enabledEvents = {"invoice.paid"}};
            },
            "event_not_sent evt_renew");
        add("unprocessed", renewalWas(Outcome::Unprocessed), "event_unprocessed evt_renew");
        add("failed", renewalWas(Outcome::Failed, "deadlock"), "event_failed evt_renew");
        add("ignored", renewalWas(Outcome::Ignored, "account_mismatch"), "event_ignored evt_renew");
        add("swallowed", renewalWas(Outcome::Handled), "event_no_effect evt_renew");
        add("no evidence", [](Story& /*story*/) {}, "drift");
        add(
            "an unrelated failure",
            [](Story& story) {
                story.receive(Story::event("evt_paid", "invoice.paid", Story::day(30), {{"subscription", "sub_1"}}),
                              Outcome::Failed, "deadlock");
            },
            "drift");
        add(
            "an older one of the same second won",
            [](Story& story) {
                story.apply(Story::renewal());
                story.apply(
                    Story::event("evt_old", "customer.subscription.updated", Story::day(30), Story::subscription(0)),
                    5s);
            },
            "out_of_order evt_old evt_renew");
        add(
            "changed by hand",
            [](Story& story) {
                story.apply(Story::renewal());
                row(story).status = "canceled";
            },
            "changed_outside_billing evt_renew");
    }
    void theCauseIsTheFateOfTheEventThatCarriedTheNews() {
        QFETCH(ReaderFacts, facts);
        const Diagnosis found = diagnose(compare(facts.sides(), facts.rules).changes.value(0), CaseFile(facts));
        QTEST((QStringList{codeOf(found.cause)} + found.evidence).join(' '), "expected");
    }

    void whatStaffDidIsToldFromWhatEventsDid_data() {
        addColumns();
        const Plot hasLeft = [](Story& story) {
            story.apply(Story::renewal());
            story.verify({ending().object()});
        };
        add("a lost renewal", [](Story& /*story*/) {}, "");
        add("a lost ending", hasLeft, "");
        add(
            "made live again",
            [&](Story& story) {
                hasLeft(story);
                story.apply(ending());
                row(story).status = "active";
            },
            "gave");
        add(
            "given more time",
            [](Story& story) {
                story.apply(Story::renewal());
                row(story).period.end = Story::day(90);
            },
            "gave");
        add(
            "given a better plan",
            [](Story& story) {
                story.apply(Story::renewal());
                row(story).planId = "plan_2";
            },
            "gave");
        add(
            "edited to no effect, and then left",
            [&](Story& story) {
                hasLeft(story);
                row(story).status = "past_due";
            },
            "");
        add("canceled", [](Story& story) { row(story).status = "canceled"; }, "ended");
        add("deleted", [](Story& story) { story.facts.stored.rows.clear(); }, "ended");
        add(
            "canceled with no record at all",
            [](Story& story) {
                row(story).status = "canceled";
                story.facts.stored.outbox.clear();
            },
            "ended");
        add("ended by an event", [](Story& story) { story.apply(ending()); }, "");
        add(
            "ended by us",
            [](Story& story) {
                row(story).status = "canceled";
                story.facts.stored.changes.append({.at = Story::day(31),
                                                   .subscriptionId = "sub_1",
                                                   .marker = story.facts.stored.rows.first().marker,
                                                   .after = row(story)});
            },
            "");
    }
    void whatStaffDidIsToldFromWhatEventsDid() {
        QFETCH(ReaderFacts, facts);
        const Sides sides = facts.sides();
        QCOMPARE(compare(sides, facts.rules).changes.size(), 1);
        const QString edit = sides.handEdits.value("sub_1") == HandEdit::GaveAccess ? "gave" : "ended";
        QTEST(sides.handEdits.isEmpty() ? QString() : edit, "expected");
    }
};

READERDESK_TEST(DiagnosisTest)

} // namespace readerdesk::testing

#include "diagnosis_test.moc"
