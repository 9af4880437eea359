#include "app/sandbox/demo/money.h"
#include "models/domain/reader/payment_lines.h"
#include "models/domain/reader/subscription_pairs.h"
#include "models/settings/reply_templates.h"
#include "models/wording/desk/reply_text.h"
#include "models/wording/reader/escalation.h"
#include "models/wording/reader/verdict_text.h"
#include "models/workflows/pipeline/check_health.h"
#include "tests/models/workflows/runs/runs.h"
#include "tests/support/publisher.h"

namespace readerdesk::testing {

using sandbox::Till;

class MoneyTest : public QObject {
    Q_OBJECT

    /// "payment notes flags", and "link" if there is one to send.
    static QString standingOf(const Verdict& verdict) {
        QStringList words = {verdict.payment ? codeOf(verdict.payment->state) : "none"};
        for (const MoneyNote& note : verdict.moneyNotes) {
            words << codeOf(note.kind);
        }
        for (const Flag& flag : verdict.flags) {
            words << codeOf(flag.kind);
        }
        return distinct(words << (verdict.paymentLink().isEmpty() ? "" : "link")).join(' ');
    }

    static QString allSaidOf(const workflows::ReaderReport& report) {
        QStringList said = QStringList{summaryOf(report)} + verdictText(report.verdict, report.facts, {}).asides;
        for (const Flag& flag : report.verdict.flags) {
            said << flagText(flag, {});
        }
        return said.join(' ');
    }

    static sandbox::Subscription subscribeToRecipes(Publisher& w, const QString& customer) {
        w.stripe().put(sandbox::merged(sandbox::makePrice("price_recipes", "Recipes", 500, "usd", "month"),
                                       {{"product", "prod_recipes"}}));
        return w.subscribe({.stripeId = customer}, 3 * day, {.prices = {"price_recipes"}});
    }

private slots:
    void eachStateIsToldApart_data() {
        QTest::addColumn<QString>("version");
        QTest::addColumn<QString>("site");
        QTest::newRow("billing, the old shape") << sandbox::oldApiVersion << "billing";
        QTest::newRow("Pay, the new shape") << sandbox::newApiVersion << "pay";
    }

    void eachStateIsToldApart() {
        QFETCH(QString, version);
        QFETCH(QString, site);
        const QHash<QString, std::pair<QString, QString>> expected = {
            {"paid.with.coupon", {"paid", "$25.92 (3 seats, $5.40 off with the coupon Winter, $4.32 of it tax)"}},
            {"paid.from.credit", {"paid", "from their credit balance"}},
            {"no.funds", {"failed payment_retrying link", "not enough money in the account. Stripe tries again on"}},
            {"debit.bounced", {"failed", "voided the invoice, and will not try again"}},
            {"debit.on.its.way", {"processing", "not to pay again"}},
            {"not.charged.yet", {"not_charged_yet", "$9.00 has not been charged yet"}},
            {"pays.by.invoice", {"invoiced link", "Nothing is overdue"}},
            {"invoice.overdue", {"overdue link", "was due on"}},
            {"needs.3ds", {"needs_action payment_retrying link", "A new card does not help"}},
            {"microdeposits", {"needs_action link", "small deposits"}},
            {"old.card", {"failed new_method_unused payment_retrying link", "Mastercard ending 1881"}},
            {"paid.too.late", {"paid paid_after_end", "Paying revives nothing"}},
            {"cut.off", {"failed canceled_after_decline", "Do not tell the reader that they canceled"}},
            {"time.left", {"paid paid_time_left", "canceled with paid time left"}},
            {"trial.no.card", {"none trial_without_method", "no payment method"}},
            {"bought.once", {"none one_time_purchase", "one-time payment of $9.00"}},
            {"starts.later", {"none starts_later", "is booked to start on"}},
            {"older.invoice", {"paid older_invoice_open link", "still open for $9.00"}},
            {"upgrade.unpaid", {"paid upgrade_waits link", "is pending until it is paid"}},
            {"dispute.open", {"paid disputed", "Promise no refund"}},
            {"dispute.won", {"paid dispute_won", "money kept"}},
            {"dispute.lost", {"paid disputed", "is lost"}},
            {"two.prices", {"paid two_plans", "Unless one is an add-on"}},
            {"two.plans", {"paid two_plans", "If they meant to switch"}},
            {"two.customers", {"paid two_plans", "under two Stripe customers"}}};
        Publisher w(site);
        w.stripe().setApiVersion(version);
        QCOMPARE(sandbox::moneyStories().size(), expected.size());
        workflows::Session& session = w.as(Role::None).session();
        for (const sandbox::MoneyStory& story : sandbox::moneyStories()) {
            const auto reader = w.reader();
            story.play(w, Till(w), reader);
            workflows::Context context(session);
            const auto report = workflows::verifyReader(context, workflows::openReader(context, reader.email),
                                                        workflows::Depth::Verdict);
            const Verdict& verdict = report.verdict;
            const QString said = allSaidOf(report);
            QCOMPARE(story.name + ": " + standingOf(verdict), story.name + ": " + expected[story.name].first);
            QVERIFY2(said.contains(expected[story.name].second) && !verdict.comparison.differs(), qPrintable(said));
            QVERIFY2(said.contains("paid until") == (verdict.hasAccess && verdict.payment->isPaid() &&
                                                     !verdict.pastLockout && story.name != "dispute.lost"),
                     qPrintable(said));
            QVERIFY(writeReply(outlineReply(verdict, report.facts, {}), readReplyTemplates({}, "en"), Zone::Utc)
                        .text.contains(verdict.paymentLink()));
            const QString escalation = escalationSummary(report.facts, verdict, report.timeline, "test");
            QVERIFY2(!escalation.contains("https:") && !escalation.contains("ending 1881"), qPrintable(escalation));
        }
    }

    void aKeyWithoutPermissionClaimsNothingAndNamesIt() {
        Publisher w;
        const auto reader = w.reader();
        Till(w).overdue(reader, 2 * day, {.retryIn = 3 * day});
        w.stripe().fail("/v1/charges", 403);
        w.stripe().fail("/v1/payment_intents", 403);
        QCOMPARE(standingOf(w.lookUp(reader.id).verdict), "open payment_retrying link");
        w.stripe().fail("/v1/invoices", 403);
        const auto report = w.lookUp(reader.id);
        QVERIFY(report.verdict.cause == Cause::Healthy && !report.verdict.payment && !report.verdict.paidUntil);
        QVERIFY2(summaryOf(report).contains("“Invoices: Read”") && summaryOf(report).contains("“Charges: Read”"),
                 qPrintable(summaryOf(report)));
    }

    void aRefundIsAdvisedOnlyForWhatWasSeenToBeOwed() {
        Publisher w;
        Till till(w);
        const auto debtor = w.reader();
        const auto served = w.subscribe(debtor, month + 3 * day);
        const QString invoice = till.bill(served, month + 3 * day);
        w.cancel(served, 2 * day);
        till.pay(invoice, day);
        QCOMPARE(standingOf(w.lookUp(debtor.id).verdict), "paid");

        const auto leaver = w.reader();
        w.cancel(till.paying(leaver, 9 * day), 4 * day);
        QCOMPARE(standingOf(w.lookUp(leaver.id).verdict), "paid paid_time_left");
        w.stripe().fail("/v1/charges", 403);
        QCOMPARE(standingOf(w.lookUp(leaver.id).verdict), "paid");
    }

    void aCardThatWasSavedAfterTheTrialIsSeen() {
        Publisher w("pay");
        const auto reader = w.reader();
        w.subscribe(reader, 18 * day,
                    {.fields = {{"status", "paused"},
                                {"trial_end", w.unixTime(4 * day)},
                                {"default_payment_method", QJsonValue()}}});
        Till(w).saveCard(reader, day, "1881");
        const QString said = allSaidOf(w.lookUp(reader.email));
        QVERIFY2(said.contains("They have saved one since"), qPrintable(said));
    }

    void aCheckoutThatWasLeftIsNoFailedPayment() {
        const StripeInvoice invoice =
            StripeInvoice::fromJson({{"id", "in_1"}, {"status", "open"}, {"payment_intent", "pi_1"}});
        const Money money{.intents = {StripeIntent::fromJson({{"id", "pi_1"}, {"status", "requires_payment_method"}})}};
        QCOMPARE(codeOf(paymentOf(invoice, money, {}).state), "needs_action");
    }

    void aPeriodThatWasRefundedWholeIsNotCalledPaid() {
        Publisher w;
        Till till(w);
        const auto reader = w.reader();
        w.refund(till.pay(till.renewed(reader, 5 * day).second, 4 * day), day);
        const auto report = w.lookUp(reader.id);
        QVERIFY(!report.verdict.paidUntil);
        QStringList lines;
        for (const PaymentLine& line : paymentLinesOf(report.facts.stripe->money, report.facts.rules.now)) {
            lines << QString("%1 %2").arg(codeOf(line.kind)).arg(*line.amount);
        }
        QCOMPARE(lines.join(", "), "refund -900, charge 900, invoice 900, charge 900, invoice 900");
    }

    void theBandShowsInvoicesAndNotStatuses() {
        Publisher w;
        Till till(w);
        const auto reader = w.reader();
        const QString invoice = till.renewed(reader, 5 * day).second;
        const QList<Span> first = {{fromUnix(w.unixTime(month + 5 * day)), fromUnix(w.unixTime(5 * day))}};
        const QList<Span> present = {{*first[0].until, *first[0].until + month}};
        till.attempt(invoice, 4 * day, {.status = "pending"});
        InvoicedTime time = w.lookUp(reader.id).timeline.invoiced;
        QVERIFY(time.paid == first && time.pending == present && time.unpaid.isEmpty());
        till.attempt(invoice, day);
        time = w.lookUp(reader.id).timeline.invoiced;
        QVERIFY(time.paid == first && time.pending.isEmpty() && time.unpaid == present);
    }

    void anotherProductUnderTheSameAddressCountsForNothing() {
        Publisher w;
        const auto reader = w.reader();
        w.cancel(w.subscribe(reader, 20 * day), day, Fate::Lost);
        const QString other = w.stripeCustomer(reader.email);
        subscribeToRecipes(w, other);
        const auto report = w.lookUp(reader.id);
        QVERIFY(subscriptionsByCustomer(report.facts, report.verdict).last().pairs.first().isAnotherProduct);
        QCOMPARE(outline(report.verdict.comparison), "revoke");

        // A price that has no plan may still be of our product.
        w.stripe().put(sandbox::merged(sandbox::makePrice("price_offer", "Offer", 500, "usd", "month"),
                                       {{"product", w.stripe().object("price_digital").value("product")}}));
        w.db().run("update plans set processor_product_id = null");
        w.subscribe({.stripeId = other}, 2 * day, {.prices = {"price_offer"}});
        QCOMPARE(w.why(reader), "unlinked_customer/link_customer");
    }

    void anotherProductOfTheReadersOwnCustomerCountsUntilItIsListed() {
        Publisher w;
        const auto reader = w.reader();
        w.cancel(w.subscribe(reader, 20 * day), day, Fate::Lost);
        subscribeToRecipes(w, reader.stripeId);
        QCOMPARE(w.why(reader), "unknown_plan/add_plan");
        QCOMPARE(workflows::checkHealth(w.as(Role::None)).facts.prices.paid().size(), 1);
        w.configure = [](Configuration& c) { c.stripe.otherProducts = {"prod_recipes"}; };
        QCOMPARE(w.lookUp(reader.id).verdict.shouldHaveAccess, false);
        QCOMPARE(workflows::checkHealth(w.as(Role::None)).facts.prices.paid().size(), 0);
        QCOMPARE(outline(w.reconcile(reader).comparison), "revoke");
    }

    void aRunHoldsNothingForAStrangerWhoBuysAnotherProduct() {
        Publisher w;
        w.subscribe(w.reader(), 3 * day);
        subscribeToRecipes(w, w.stripeCustomer("cook@example.test"));
        QVERIFY(runOver(w, RunScope::All).held.isEmpty());
    }

    void onlyACheckoutTiesThePayerToTheReader() {
        Publisher w;
        const auto reader = w.reader();
        const QString payer = w.stripeCustomer("card.holder@example.test");
        const auto subscription = Till(w).paying({.stripeId = payer}, day);
        w.emitEvent("checkout.session.completed",
                    {{"id", "cs_1"},
                     {"object", "checkout.session"},
                     {"mode", "subscription"},
                     {"customer", payer},
                     {"subscription", subscription.id},
                     {"metadata", QJsonObject{{"cafaye_customer_id", reader.id}}}},
                    day);
        const QString summary = summaryOf(w.lookUp(reader.id));
        QVERIFY2(summary.contains(payer + " named this reader in a checkout's metadata"), qPrintable(summary));
    }

    void customersBeyondTheRationAreCounted() {
        Publisher w;
        const auto reader = w.reader();
        for (int count = 0; count < 11; ++count) {
            w.stripeCustomer(reader.email);
        }
        QVERIFY(summaryOf(w.lookUp(reader.id))
                    .contains("3 other Stripe customers who may be this reader were not checked"));
        QVERIFY(w.stripe().requests().size() <= 25);
    }
};

READERDESK_TEST(MoneyTest)

} // namespace readerdesk::testing

#include "money_test.moc"
