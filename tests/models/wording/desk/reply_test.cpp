#include "models/core/files.h"
#include "models/core/text.h"
#include "models/domain/stripe/decline.h"
#include "models/settings/reply_templates.h"
#include "models/wording/desk/reply_text.h"
#include "tests/support/runner.h"
#include "tests/support/story.h"
#include "tests/support/thrown.h"

#include <QJsonArray>
#include <QTemporaryDir>

using namespace readerdesk;
using testing::Story;

class ReplyTest : public QObject {
    Q_OBJECT

    static ReplySettings addresses() {
        return {"https://news.example/in", "https://news.example/join", "https://news.example/card"};
    }

    static QString inEnglish(const ReplyOutline& outline) {
        return writeReply(outline, readReplyTemplates({}, "en"), Zone::Utc).text;
    }

    static QString draft(const Verdict& verdict, const ReaderFacts& facts = Story().facts) {
        return inEnglish(outlineReply(verdict, facts, addresses()));
    }

    static QString draft(const Story& story) { return draft(story.verdict(), story.facts); }

    static Verdict healthy() { return {.hasAccess = true, .shouldHaveAccess = true, .cause = Cause::Healthy}; }

    static Verdict declined(const QString& code) {
        return {
            .shouldHaveAccess = false,
            .cause = Cause::PaymentFailed,
            .payment = Payment{
                .state = PaymentState::Failed,
                .invoice = {.status = "open", .currency = "eur", .remaining = 123450, .link = "https://pay.example/1"},
                .declineCode = code}};
    }

private slots:
    void ownsUpToALockoutAndClaimsNoRepair() {
        Story story;
        story.apply(Story::creation());
        story.verify({Story::subscription(30)}, {Story::renewal()});
        QVERIFY(draft(story).contains("Your Digital subscription is active"));
        QVERIFY(draft(story).contains("2 March 2026"));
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
        QVERIFY(draft(story).contains("ended on 21 January 2026"));
        QVERIFY(draft(story).contains("subscribe again") && draft(story).contains("https://news.example/join"));
        QVERIFY(!draft(story).contains("https://news.example/card"));
    }

    void saysNothingOfACustomerWhoMayBeSomeoneElse() {
        Story story;
        story.verify({});
        story.facts.stripe->unlinked = {
            {"cus_2", Tie::SameAddress, {StripeSubscription::fromJson(Story::subscription(30))}}};
        QCOMPARE(story.verdict().cause, Cause::UnlinkedCustomer);
        QVERIFY(!draft(story).contains(QRegularExpression("Digital|2026")));
    }

    void apologisesForTimeLockedOutAndTakesTheBlameOnlyWhereItIsOurs() {
        Verdict verdict = healthy();
        verdict.pastLockout = PastLockout{.range = {Story::day(30), Story::day(32)}};
        QVERIFY(
            draft(verdict).contains("A fault on our side kept you out from 31 January 2026 until 2 February 2026."));
        QVERIFY(draft(verdict).contains("You can sign in here: https://news.example/in\n"));
        verdict.pastLockout = PastLockout{.range = {Story::day(30), Story::day(30) + 1h}, .ending = TimelineEntry()};
        QVERIFY(draft(verdict).contains("You were without access for a time on 31 January 2026. We are sorry"));
        QVERIFY(!draft(verdict).contains("fault"));
    }

    void mentionsADoubleChargeAndARefund() {
        Story story;
        story.apply(Story::creation());
        story.apply(Story::renewal());
        story.verify({Story::subscription(30), Story::subscription(30, {{"id", "sub_2"}})});
        story.facts.stripe->money.charges = {{.id = "ch_1",
                                              .amount = 900,
                                              .amountRefunded = 450,
                                              .currency = "usd",
                                              .created = Story::day(30),
                                              .refunded = true}};
        QVERIFY(draft(story).contains("two subscriptions to the same plan"));
        QVERIFY(draft(story).contains("We have refunded $4.50 of your payment on 31 January 2026."));

        story.facts.stripe->unlinked = {{"cus_2", Tie::SameAddress, {story.facts.stripe->subscriptions.takeLast()}}};
        QVERIFY(draft(story).contains("checking whether you have a second subscription"));
    }

    void givesTheBanksReasonUnlessAThiefShouldNotLearnIt() {
        QVERIFY(draft(declined("expired_card")).contains("€1,234.50 has not gone through: the card has expired."));
        QVERIFY(draft(declined("expired_card")).contains("https://news.example/card"));
        for (const QString code : {"stolen_card", "fraudulent", "something_new"}) {
            QVERIFY(draft(declined(code)).contains("€1,234.50 has not gone through."));
        }
    }

    void asksNoMoneyOfABlockedReaderAndKeepsTheReasonBack() {
        Verdict verdict = declined("expired_card");
        verdict.flags = {{.kind = FlagKind::Blocked, .reason = "abuse"}};
        QVERIFY(draft(verdict).contains("not able to offer access"));
        QVERIFY(!draft(verdict).contains(QRegularExpression("abuse|pay|https")));
    }

    void saysWhenACourtesyEnds() {
        Verdict verdict = declined("expired_card");
        verdict.hasAccess = true;
        verdict.flags = {{.kind = FlagKind::Courtesy, .endsAt = Story::day(40)}};
        QVERIFY(draft(verdict).contains("access until 10 February 2026") && draft(verdict).contains("has expired"));
    }

    void saysNobodyOnlyWhereTheSearchWasWhole() {
        const auto to = [](const QJsonObject& details) {
            return inEnglish(outlineReply(Failure(FailureCode::NoSuchReader, {}, details), addresses()));
        };
        QVERIFY(to({}).contains("could not find an account") && to({}).contains("/join"));
        const QJsonArray payer{QJsonObject{{"should_have_access", true}}};
        for (const QJsonObject& doubt :
             {QJsonObject{{"search_incomplete", true}}, QJsonObject{{"stripe_customers", payer}}}) {
            QVERIFY(to(doubt).contains("not found your account yet") && !to(doubt).contains("/join"));
        }
        QVERIFY(
            to({{"stripe_customer", "cus_1"}, {"stripe_customers", payer}}).contains("do not need to subscribe again"));
    }

    void aTeamsLanguageHasItsOwnDatesAndAmountsAndOwnsUpToEnglish() {
        const QTemporaryDir folder;
        writeFile(folder.filePath("en.toml"), "[link]\npay = \"Pay: {url}\"\nupdate_card = \"\"");
        writeFile(folder.filePath("de.toml"),
                  "\xEF\xBB\xBFletter = \"Hallo,\\n{body}\"\r\ndate = \"d. MMMM\"\r\n[payment]\r\n"
                  "failed = \"{ amount } fehlen.\"\r\n[remark]\r\nends_soon = \"Ende: {day}\"\r\n");
        Verdict verdict = declined("stolen_card");
        verdict.flags = {{.kind = FlagKind::EndsSoon, .endsAt = Story::day(60)}};
        const ReplyDraft german = writeReply(outlineReply(verdict, Story().facts, addresses()),
                                             readReplyTemplates(folder.path(), "DE"), Zone::Utc);
        QCOMPARE(german.text, "Hallo,\nAccess through your subscription is waiting for a payment.\n\n"
                              "1.234,50\u00a0€ fehlen.\n\nEnde: 2. März\n\nPay: https://pay.example/1");
        QVERIFY(german.caution.contains("de.toml lacks standing.awaits_payment"));
        QCOMPARE(replyLanguages(folder.path()), QStringList({"en", "de"}));
    }

    void aPlansNameStaysText() {
        QVERIFY(inEnglish({ReplyParagraph{{.key = "standing.entitled", .plan = "{body} %1"}}})
                    .contains("Your {body} %1 subscription"));
    }

    void aFaultyTemplateIsNamed_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("said");
        QTest::newRow("key") << QByteArray("[ask]\nreciept = 'x'") << "Did you mean ask.receipt?";
        QTest::newRow("placeholder") << QByteArray("[link]\npay = '{link}'")
                                     << "has no placeholder {link}. It has {url}";
        QTest::newRow("no body") << QByteArray("letter = 'Hello'") << "must hold {body}";
        QTest::newRow("type") << QByteArray("date = 3") << "must be a text";
        QTest::newRow("syntax") << QByteArray("date = “d”") << "curly quotes";
    }
    void aFaultyTemplateIsNamed() {
        QFETCH(QByteArray, text);
        QFETCH(QString, said);
        const QTemporaryDir folder;
        writeFile(folder.filePath("fr.toml"), text);
        const QString message = testing::failureOf([&] { readReplyTemplates(folder.path(), "fr"); }).message;
        QVERIFY2(message.contains("fr.toml") && message.contains(said), qPrintable(message));
        QVERIFY(testing::failureOf([&] {
                    readReplyTemplates(folder.path(), "../fr");
                }).message.contains("There are: en, fr"));
    }

    void theRulesAndTheTemplatesKnowTheSameSentences() {
        QStringList used;
        for (const QString file : {"domain/desk/reply", "domain/desk/reply_money", "wording/desk/reply_text"}) {
            QFile source(READERDESK_SOURCE "/models/" + file + ".cpp");
            QVERIFY(source.open(QIODevice::ReadOnly));
            for (const auto& match : QRegularExpression("\"(\\w+\\.\\w+)\"").globalMatch(source.readAll())) {
                used << match.captured(1);
            }
        }
        for (const Decline decline : valuesOf<Decline>()) {
            used << (isSecret(decline) ? QString() : "declined." + codeOf(decline));
        }
        used = distinct(used << "letter" << "date");
        QStringList known = readReplyTemplates({}, "en").sentences.keys();
        used.sort();
        known.sort();
        QCOMPARE(used, known);
    }

    void hasNoJargonForAnyCause() {
        const QRegularExpression jargon("stripe|webhook|event|reconcil|billing|[_%{]",
                                        QRegularExpression::CaseInsensitiveOption);
        for (int cause = 0; cause <= static_cast<int>(Cause::Unverified); ++cause) {
            for (const bool hasAccess : {false, true}) {
                const Verdict verdict{.hasAccess = hasAccess,
                                      .shouldHaveAccess = true,
                                      .cause = static_cast<Cause>(cause),
                                      .planName = "price_without_plan"};
                const QString text = draft(verdict);
                QVERIFY2(!text.contains(jargon) && text.count("\n\n") >= 3, qPrintable(text));
            }
        }
    }
};

READERDESK_TEST(ReplyTest)
#include "reply_test.moc"
