#include "models/wording/reader/reply.h"
#include "tests/support/runner.h"
#include "tests/support/story.h"

using namespace readerdesk;
using testing::Story;

class ReplyTest : public QObject {
    Q_OBJECT

    static QString draft(const Story& story) { return replyDraft(story.verdict(), story.facts, Zone::Utc); }

private slots:
    void ownsUpToALockoutAndClaimsNoRepair() {
        Story story;
        story.apply(Story::creation());
        story.verify({Story::subscription(30)}, {Story::renewal()});
        QVERIFY(draft(story).contains("Your Digital subscription is active"));
        QVERIFY(draft(story).contains("2 Mar 2026"));
        QVERIFY(draft(story).contains("A fault on our side"));
        QVERIFY(!draft(story).contains("put them right"));
    }

    void claimsNothingWithoutStripe() {
        Story story;
        story.apply(Story::creation());
        story.apply(Story::renewal());
        story.facts.unverifiedBecause = "Stripe is down.";
        QVERIFY(draft(story).contains("looking into"));
        QVERIFY(!draft(story).contains(QRegularExpression("active|access|2026|fault")));
    }

    void mentionsARepairOnlyWhileItIsFresh() {
        Story story;
        story.apply(Story::creation());
        story.apply(Story::renewal());
        story.verify({Story::subscription(30)});
        QVERIFY(!draft(story).contains("put them right"));
        story.facts.stored.changes = {{.at = story.facts.rules.now - 1h, .kind = ChangeKind::Extend}};
        QVERIFY(draft(story).contains("put them right"));
        story.facts.stored.changes.first().at -= 48h;
        QVERIFY(!draft(story).contains("put them right"));
    }

    void asksForANewCardOnlyWhereThatHelps() {
        Story story;
        story.verify({Story::subscription(0, {{"status", "incomplete"}})});
        QVERIFY(draft(story).contains("update your payment method"));
        story.verify({Story::subscription(0, {{"status", "canceled"},
                                              {"ended_at", toUnix(Story::day(20))},
                                              {"cancellation_details", QJsonObject{{"reason", "payment_failed"}}}})});
        QVERIFY(draft(story).contains("ended on 21 Jan 2026"));
        QVERIFY(draft(story).contains("subscribe again"));
    }

    void saysNothingOfACustomerWhoMayBeSomeoneElse() {
        Story story;
        story.verify({});
        story.facts.stripe->unlinked = {
            {"cus_2", Tie::SameAddress, {StripeSubscription::fromJson(Story::subscription(30))}}};
        QCOMPARE(story.verdict().cause, Cause::UnlinkedCustomer);
        QVERIFY(!draft(story).contains(QRegularExpression("Digital|2026")));
    }

    void hasNoJargonForAnyCause() {
        const QRegularExpression jargon("stripe|webhook|event|reconcil|billing|_|%",
                                        QRegularExpression::CaseInsensitiveOption);
        for (int cause = 0; cause <= static_cast<int>(Cause::Unverified); ++cause) {
            for (const bool hasAccess : {false, true}) {
                const Verdict verdict{.hasAccess = hasAccess,
                                      .shouldHaveAccess = true,
                                      .cause = static_cast<Cause>(cause),
                                      .planName = "price_without_plan"};
                const QString text = replyDraft(verdict, Story().facts, Zone::Utc);
                QVERIFY2(!text.contains(jargon) && text.count("\n\n") >= 3, qPrintable(text));
            }
        }
    }
};

READERDESK_TEST(ReplyTest)
#include "reply_test.moc"
