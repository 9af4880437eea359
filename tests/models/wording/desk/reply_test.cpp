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
        story.facts.stored.changes.first().reasonCode = courtesyGiven;
        QVERIFY(!draft(story).contains("put them right"));
        story.facts.stored.changes = {{.at = story.facts.rules.now - 48h, .kind = ChangeKind::Extend}};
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
        story.facts.stripe->money = {.invoicesRead = true};
        const StripeCharge paid{.id = "ch_1",
                                .customerId = "cus_2",
                                .status = "succeeded",
                                .amount = 900,
                                .currency = "usd",
                                .created = Story::day(30)};
        StripeCharge refunded = paid;
        refunded.id = "ch_2";
        refunded.refunded = true;
        refunded.amountRefunded = 900;
        story.facts.stripe->money.charges = {paid, refunded};
        QVERIFY(story.verdict().flag(FlagKind::Refunded) && story.verdict().note(MoneyNote::Kind::OneTime));
        QVERIFY(!draft(story).contains(QRegularExpression("Digital|2026|9")));
    }

    void invitesNobodyToSubscribeWhoMayPayUnderAnUnreadCustomer() {
        Story story;
        story.verify({Story::subscription(0, {{"status", "canceled"}, {"ended_at", toUnix(Story::day(30))}})});
        QVERIFY(draft(story).contains("have you back") && draft(story).contains("/join"));
        story.facts.stripe->gaps = {{Gap::Subject::OtherCustomers, "Search is down."}};
        QVERIFY(!draft(story).contains(QRegularExpression("have you back|/join")));
        QCOMPARE(draft(story).count("recent receipt"), 1);
    }

    void announcesTheEndOnlyOfTheSubscriptionThatItSpeaksOf() {
        Verdict verdict = healthy();
        verdict.flags = {{.kind = FlagKind::EndsSoon, .evidence = {"sub_monthly"}, .endsAt = Story::day(60)}};
        verdict.leadingId = "sub_monthly";
        QVERIFY(draft(verdict).contains("set to end"));
        verdict.leadingId = "sub_annual";
        QVERIFY(!draft(verdict).contains("set to end"));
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
        for (const bool hasAccess : {false, true}) {
            verdict.hasAccess = hasAccess;
            QVERIFY(!draft(verdict).contains(QRegularExpression("abuse|pay|https")));
        }
    }

    void saysWhenACourtesyEnds() {
        Verdict verdict = declined("expired_card");
        verdict.hasAccess = true;
        verdict.flags = {{.kind = FlagKind::Courtesy, .endsAt = Story::day(40)}};
        ReaderFacts facts = Story().facts;
        facts.rules.now = Story::day(39);
        QVERIFY(draft(verdict, facts).contains("access until 10 February 2026") &&
                draft(verdict, facts).contains("has expired"));
        facts.rules.now = Story::day(41);
        QVERIFY(draft(verdict, facts).contains("was until 10 February 2026, and is about to end"));
        verdict.comparison.changes = {{.reasonCode = courtesyReplaced}};
        QVERIFY(!draft(verdict, facts).contains("February"));
    }

    void saysNobodyOnlyWhereTheSearchWasWhole() {
        const auto to = [](const QJsonObject& details) {
            return inEnglish(outlineReply(Failure(FailureCode::NoSuchReader, {}, details), addresses()));
        };
        QVERIFY(to({}).contains("could not find an account") && to({}).contains("/join"));
        const QJsonArray payer{QJsonObject{{"should_have_access", true}}};
        const QJsonArray overdue{QJsonObject{{"subscriptions", QJsonArray{QJsonObject{{"status", "past_due"}}}}}};
        for (const QJsonObject& doubt :
             {QJsonObject{{"search_incomplete", true}}, QJsonObject{{"stripe_customers", payer}},
              QJsonObject{{"stripe_customer", "cus_1"}, {"stripe_customers", overdue}}}) {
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
        verdict.leadingId = "sub_1";
        verdict.flags = {{.kind = FlagKind::EndsSoon, .evidence = {"sub_1"}, .endsAt = Story::day(60)}};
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
        QTest::newRow("open brace") << QByteArray("[link]\npay = '{url'") << "a brace too";
        QTest::newRow("double braces") << QByteArray("[link]\npay = '{{url}}'") << "a brace too";
        QTest::newRow("date") << QByteArray("date = 'dd.MM.YYYY'") << "yyyy for the year";
        QTest::newRow("no date") << QByteArray("date = ''") << "d for the day";
        QTest::newRow("empty part") << QByteArray("[declined]\nexpired = ''") << "cannot be empty";
        QTest::newRow("Windows-1252") << QByteArray("[ask]\nreceipt = 're\xE7u'") << "as UTF-8";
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
