#include "models/wording/reader/escalation.h"
#include "models/wording/reader/masking.h"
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
        QVERIFY(text.startsWith("# No access, but paid until 2 Mar 2026\n"));
        for (const QString& wanted :
             QStringList{story.facts.stored.reader.id.text(), "event_failed", "cus_1", "production",
                         "renewed_at_stripe", "evt_renew: ActiveRecord::Deadlocked: deadlock detected",
                         "| sub_1 | Digital, active until 2026-01-31T12:00:00Z | Digital, active until 2026-03-02"}) {
            QVERIFY2(text.contains(wanted), qPrintable(wanted + '\n' + text));
        }
        QVERIFY(!text.contains("ada@"));
    }

    void masksDetailsInsideErrors_data() {
        QTest::addColumn<QString>("error");
        QTest::addColumn<QString>("detail");
        const auto row = [](const QString& error, const char* detail) {
            QTest::newRow(detail) << "Error: " + error << QString(detail);
        };
        row("no user Grace.H+news@mail.example.test", "Grace");
        row("GET /users?email=grace%40example.test", "grace");
        row("no user zoë@exämple.test", "zoë");
        row(QString("x").repeated(150) + " hopper.grace@example.test", "hopper");
        row("cannot greet ADA LOVELACE", "LOVELACE");
        row("cannot ship to 12 Orchard Row", "Orchard");
        row("card 4242 4242 4242 4242 declined", "4242");
        row("call +44 20 7946 0123", "7946");
        row("from 203.0.113.9", "203.0");
        row("bad key sk_live_abc123", "abc123");
        row("DETAIL: Failing row contains (7, Mary Somerville, null).", "Somerville");
        row("Key (login)=(msomer) already exists", "msomer");
        row(R"({"name"=>"Emmy Noether"})", "Noether");
    }

    void masksDetailsInsideErrors() {
        QFETCH(QString, error);
        QFETCH(QString, detail);
        const QString text = summary(failedWith(error));
        QVERIFY2(!text.contains(detail) && text.contains("evt_renew: Error"), qPrintable(text));
    }

    void leavesIdsDatesAndAmounts() {
        const QString text = "evt_1234567890123456 00000000-0000-4000-8000-123456789012 2026-01-31T12:00:00Z $1,900.00";
        QCOMPARE(Mask(Story().facts)(text), text);
    }

    void markupStaysText() {
        const QString text = summary(failedWith("Error: <img src=x> [a](b) | `c`\n# d"));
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
