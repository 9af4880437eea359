#include "models/wording/reader/escalation.h"
#include "tests/support/runner.h"
#include "tests/support/story.h"

using namespace readerdesk;
using testing::Story;

class EscalationTest : public QObject {
    Q_OBJECT

    static Story failedWith(const QString& error) {
        Story story;
        story.apply(Story::creation());
        story.receive(Story::event("evt_paid", "invoice.paid", Story::day(1),
                                   {{"customer_name", "Ada Lovelace"},
                                    {"customer_address", QJsonObject{{"line1", "12 Orchard Row"}, {"country", "GB"}}}}),
                      Outcome::Handled);
        story.receive(Story::renewal(), Outcome::Failed, error);
        story.verify({Story::subscription(30)});
        return story;
    }

    static QString summary(const Story& story) {
        return escalationSummary(story.facts, story.verdict(), story.timeline(), "production");
    }

private slots:
    void givesAnEngineerWhatTheyNeed() {
        const Story story = failedWith("ActiveRecord::Deadlocked: deadlock detected");
        const QString text = summary(story);
        QVERIFY(text.startsWith("# No access, but should have it\n"));
        for (const QString& wanted :
             QStringList{story.facts.stored.reader.id.text(), "event_failed", "cus_1", "production",
                         "renewed_at_stripe", "| Renewed Digital until 2 Mar 2026 | failed |",
                         "evt_renew: ActiveRecord::Deadlocked: deadlock detected",
                         "| sub_1 | Digital, active until 2026-01-31T12:00:00Z | Digital, active until 2026-03-02"}) {
            QVERIFY2(text.contains(wanted), qPrintable(wanted + '\n' + text));
        }
        QVERIFY(!text.contains("ada@"));
    }

    void letsNoFreeTextPass() {
        const QString personal = "Søren Kjærgård, Nørrebrogade 7, 33 12 45 67";
        Story story = failedWith("Mailer::Bounce: " + personal);
        StoredFacts& stored = story.facts.stored;
        const QJsonObject object{{"status", personal},
                                 {"reason", personal},
                                 {"failure_code", personal},
                                 {"currency", personal},
                                 {"amount", 900},
                                 {"card", QJsonObject{{"last4", "4242"}}},
                                 {"metadata", QJsonObject{{"id", "soren"}}}};
        for (const QString& type : QStringList{"charge.failed", "charge.dispute.created", "payment_method.attached",
                                               "customer.subscription.updated", personal}) {
            story.receive(Story::event("evt_" + type, type, Story::day(2), object), Outcome::Ignored, personal);
        }
        stored.outbox.first().data["status"] = personal;
        stored.touches = {{.actor = "soren", .reason = personal, .held = {QJsonObject{{"message", personal}}}}};
        stored.actions = {{.kind = ActionKind::Resolve,
                           .subject = personal,
                           .actor = "soren",
                           .reason = personal,
                           .resultMessage = personal}};
        const QString verified = summary(story);
        story.facts.stripe.reset();
        story.facts.unverifiedBecause = personal;
        for (const QString& text : {verified, summary(story)}) {
            QVERIFY2(text.contains("evt_renew: Mailer::Bounce: ‹…›"), qPrintable(text));
            for (const char* part : {"Søren", "soren", "Kjærgård", "Nørrebrogade", "45 67", "4242", "Lovelace"}) {
                QVERIFY2(!text.contains(part, Qt::CaseInsensitive), qPrintable(text));
            }
        }
    }

    void markupStaysText() {
        Story story = failedWith("Error: deadlock");
        story.facts.rules.catalogue.plans.first().name = "<img src=x> [a](b) | `c`\n# d";
        const QString text = summary(story);
        QVERIFY2(text.contains(R"(\<img src=x\> \[a\](b) \| \`c\` # d)"), qPrintable(text));
    }

    void aLongTimelineIsCutAndKeepsItsEvidence() {
        Story story = failedWith("Error: deadlock");
        for (int number = 0; number < 100; ++number) {
            story.receive(Story::event(QString("evt_%1").arg(number), "ping", Story::day(31), {}), Outcome::Handled);
        }
        const QString text = summary(story);
        QVERIFY(text.contains("Timeline (21 of 105 entries)"));
        QVERIFY(text.contains("| failed | evt_renew |"));
    }
};

READERDESK_TEST(EscalationTest)
#include "escalation_test.moc"
