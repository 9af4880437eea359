#include "models/wording/timeline/entry_text.h"
#include "tests/support/runner.h"
#include "tests/support/story.h"

using namespace readerdesk;
using testing::Story;

class EntryTextTest : public QObject {
    Q_OBJECT

    static QString summary(const Story& story, const QString& key) {
        return entrySummary(story.entry(key), story.facts.rules, Zone::Utc);
    }

    static QString explanation(const Story& story, const QString& key) {
        return entryExplanation(story.entry(key), story.facts.rules, Zone::Utc);
    }

private slots:
    void wordsAChange_data() {
        QTest::addColumn<QJsonObject>("differences");
        QTest::addColumn<QString>("reasonCode");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* field, const QJsonValue& value, const char* words, const char* code = "x") {
            QTest::newRow(words) << QJsonObject{{field, value}} << QString(code) << QString(words);
        };
        row("current_period_end", toUnix(Story::day(60)), "Extended Digital until 2 Mar 2026");
        row("current_period_end", toUnix(Story::day(9)), "Shortened Digital until 10 Jan 2026");
        row("plan_id", "plan_2", "Moved from Digital to Premium");
        row("plan_id", "plan_gone", "Moved from Digital to an unknown plan");
        row("status", "past_due", "Recorded Digital as past due");
        row("status", "canceled", "Ended access to Digital (canceled)");
        row("status", "canceled", "Ended access to Digital: its Stripe customer was unlinked", "link_withdrawn");
        row("cancel_at_period_end", true, "Recorded that Digital will not renew");
        row("current_period_start", toUnix(Story::day(1)), "Updated the record of Digital");
    }

    void wordsAChange() {
        QFETCH(const QJsonObject, differences);
        QFETCH(const QString, reasonCode);
        const SubscriptionState before{"active", "plan_1", {Story::day(0), Story::day(30)}};
        QJsonObject after = before.toJson();
        after.insert(differences.begin().key(), differences.begin().value());
        Story story;
        story.facts.stored.changes = {{.id = 1,
                                       .subscriptionId = "sub_1",
                                       .reasonCode = reasonCode,
                                       .before = before,
                                       .after = SubscriptionState::fromJson(after),
                                       .actor = "sam"}};
        QTEST(summary(story, "ledger:1"), "words");
        QVERIFY(explanation(story, "ledger:1")
                    .contains(reasonCode == u"link_withdrawn" ? "sam withdrew the link" : "A reconciliation by sam"));
    }

    void saysHowAnEventArrived() {
        Story story;
        story.apply(Story::creation());
        story.apply(Story::renewal());
        story.receive(Story::event("evt_old", "customer.subscription.updated", Story::day(29), Story::subscription(0)),
                      Outcome::Ignored, "stale_delivery", 48h);
        QCOMPARE(standingText(story.entry("evt_renew")), "handled");
        QCOMPARE(standingText(story.entry("evt_old")), "stale, late");
        QCOMPARE(explanation(story, "evt_old"),
                 "The site received this event and ignored it. Something newer won. It arrived 2 days late. A newer "
                 "event of this subscription had arrived before it.");
    }

    void saysWhetherALostEventCanBeResent() {
        Story story;
        story.verify({Story::subscription(30)}, {Story::renewal()});
        QVERIFY(explanation(story, "evt_renew").endsWith("It can be resent until 2 Mar 2026."));
        story.facts.stripe->endpoint = Endpoint{.enabled = true};
        QVERIFY(explanation(story, "evt_renew").endsWith("not subscribed to events of this type."));
        story.facts.stripe->endpoint->enabled = false;
        QVERIFY(explanation(story, "evt_renew").endsWith("disabled at Stripe."));
        story.facts.rules.now = Story::day(61);
        QVERIFY(explanation(story, "evt_renew").endsWith("too old to resend."));
    }

    void showsAnActionOfAKindThatItDoesNotKnow() {
        Story story;
        story.facts.stored.actions = {{.id = "a", .kind = ActionKind::Reopen, .subject = "evt_1"},
                                      {.id = "b",
                                       .kind = Stored<ActionKind>(QString("give_voucher")),
                                       .subject = "sub_1",
                                       .result = Stored<ActionResult>(QString("sent_twice"))}};
        QCOMPARE(summary(story, "action:a"), "Reopened evt_1");
        QCOMPARE(summary(story, "action:b"), "Give voucher sub_1");
        QCOMPARE(standingText(story.entry("action:b")), "sent twice");
    }
};

READERDESK_TEST(EntryTextTest)
#include "entry_text_test.moc"
