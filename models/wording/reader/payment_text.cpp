#include "models/wording/reader/payment_text.h"

#include "models/core/text.h"
#include "models/domain/stripe/decline.h"
#include "models/wording/money.h"
#include "models/wording/phrases.h"

#include <QHash>

namespace readerdesk {
namespace {

QString paidText(const Payment& payment, const QString& amount, const Voice& voice) {
    const StripeInvoice& invoice = payment.invoice;
    if (invoice.total == 0) {
        return Tr::tr("Nothing was due for this period: the invoice is for %1.").arg(amount);
    }
    const MaybeInstant at = invoice.paidAt ? invoice.paidAt : invoice.created;
    const QString paid = at ? Tr::tr("Paid %1 on %2").arg(amount, voice.day(*at)) : Tr::tr("Paid %1").arg(amount);
    if (invoice.fromCredit == 0) {
        return paid + '.';
    }
    return invoice.fromCredit >= invoice.total
               ? Tr::tr("%1 from their credit balance, so no card was charged.").arg(paid)
               : Tr::tr("%1, %2 of it from their credit balance.")
                     .arg(paid, moneyText(invoice.fromCredit, invoice.currency));
}

QString retryText(const StripeInvoice& invoice, const Voice& voice) {
    if (invoice.status == u"void") {
        return Tr::tr("Stripe voided the invoice, and will not try again.");
    }
    return invoice.nextAttempt ? Tr::tr("Stripe tries again on %1.").arg(voice.day(*invoice.nextAttempt))
                               : Tr::tr("Stripe will not try again.");
}

QString failedText(const Payment& payment, const QString& amount, const Voice& voice) {
    const MaybeInstant at = payment.lastCharge ? payment.lastCharge->created : std::nullopt;
    const QString failed = at ? Tr::tr("The payment of %1 failed on %2").arg(amount, voice.day(*at))
                              : Tr::tr("The payment of %1 failed").arg(amount);
    const QString reason = declineText(payment.declineCode);
    return (reason.isEmpty() ? failed + '.' : Tr::tr("%1: %2.").arg(failed, reason)) + ' ' +
           retryText(payment.invoice, voice);
}

bool awaitsMicrodeposits(const Payment& payment) {
    return payment.awaitedAction == u"verify_with_microdeposits";
}

QString awaitedText(const Payment& payment) {
    if (awaitsMicrodeposits(payment)) {
        return Tr::tr("The payment of %1 waits for the reader to confirm their bank account by the small deposits "
                      "that Stripe made to it.");
    }
    if (payment.awaitedAction == u"requires_payment_method") {
        return Tr::tr("The payment of %1 waits for the reader, who has not finished the checkout.");
    }
    return payment.awaitedAction == u"display_bank_transfer_instructions"
               ? Tr::tr("The payment of %1 waits for the reader's bank transfer, which has not arrived in full.")
               : Tr::tr("The payment of %1 waits for the reader to confirm it with their bank (3-D Secure).");
}

QString unchargedText(const StripeInvoice& invoice, const QString& amount, const Voice& voice) {
    if (invoice.status == u"draft" && !invoice.advancesItself) {
        return Tr::tr("The invoice for %1 is a draft, which Stripe will not charge by itself.").arg(amount);
    }
    return invoice.nextAttempt
               ? Tr::tr("%1 has not been charged yet. Stripe tries on %2.").arg(amount, voice.day(*invoice.nextAttempt))
               : Tr::tr("%1 has not been charged yet.").arg(amount);
}

QString failureAdvice(const Payment& payment) {
    if (payment.link().isEmpty()) {
        return Tr::tr("Ask the reader for a working payment method. The missed amount has to be invoiced again in "
                      "Stripe, if it is wanted.");
    }
    return payment.invoice.nextAttempt
               ? Tr::tr("Send the reader the invoice's payment link, or ask them to update their payment method "
                        "before the next try.")
               : Tr::tr("Send the reader the invoice's payment link: saving a new card alone would charge nothing.");
}

} // namespace

QString invoiceDetailText(const StripeInvoice& invoice) {
    QStringList parts;
    if (invoice.seats > 1) {
        parts << Tr::tr("%1 seats").arg(numberText(invoice.seats));
    }
    if (const QString off = moneyText(invoice.discount, invoice.currency); invoice.discount > 0) {
        parts << (invoice.coupons.isEmpty() ? Tr::tr("%1 off with a coupon").arg(off)
                                            : Tr::tr("%1 off with the coupon %2").arg(off, invoice.coupons.join(", ")));
    }
    if (invoice.tax > 0) {
        parts << Tr::tr("%1 of it tax").arg(moneyText(invoice.tax, invoice.currency));
    }
    return parts.join(", ");
}

QString invoicedText(const StripeInvoice& invoice) {
    if (!invoice.total || invoice.currency.isEmpty()) {
        return Tr::tr("an invoice");
    }
    const QString amount = moneyText(*invoice.total, invoice.currency);
    const QString detail = invoiceDetailText(invoice);
    return detail.isEmpty() ? amount : Tr::tr("%1 (%2)").arg(amount, detail);
}

QString methodText(const PaymentMethod& method) {
    static const QHash<QString, const char*> names = {
        {"amex", "American Express"},
        {"jcb", "JCB"},
        {"paypal", "PayPal"},
        {"sepa_debit", QT_TRANSLATE_NOOP("readerdesk", "SEPA debit")},
        {"bacs_debit", QT_TRANSLATE_NOOP("readerdesk", "Bacs debit")},
        {"us_bank_account", QT_TRANSLATE_NOOP("readerdesk", "Bank account")},
        {"customer_balance", QT_TRANSLATE_NOOP("readerdesk", "Bank transfer")}};
    QString code = method.brand.isEmpty() ? method.type : method.brand;
    const QString name = names.contains(code) ? Tr::tr(names[code]) : sentenceCase(code.replace('_', ' '));
    return method.lastFour.isEmpty() ? name : Tr::tr("%1 ending %2").arg(name, method.lastFour);
}

QString declineText(const QString& code) {
    if (const std::optional<Decline> decline = declineOf(code)) {
        return isSecret(*decline) ? Tr::tr("%1 (do not tell the reader why)").arg(labelOf(*decline))
                                  : labelOf(*decline);
    }
    return code.isEmpty() ? QString() : Tr::tr("the bank's reason is “%1”").arg(QString(code).replace('_', ' '));
}

QString paymentText(const Payment& payment, const Voice& voice) {
    const StripeInvoice& invoice = payment.invoice;
    const QString amount = invoicedText(invoice);
    const QString due = invoice.dueAt ? voice.day(*invoice.dueAt) : Tr::tr("no set day");
    switch (payment.state) {
    case PaymentState::Paid: return paidText(payment, amount, voice);
    case PaymentState::Failed: return failedText(payment, amount, voice);
    case PaymentState::Processing:
        return Tr::tr("The payment of %1 is on its way: the bank has not confirmed it yet.").arg(amount);
    case PaymentState::NotChargedYet: return sentenceCase(unchargedText(invoice, amount, voice));
    case PaymentState::Invoiced: return Tr::tr("An invoice for %1 was sent, and is due on %2.").arg(amount, due);
    case PaymentState::NeedsAction: return awaitedText(payment).arg(amount);
    case PaymentState::Overdue: return Tr::tr("The invoice for %1 was due on %2, and is not paid.").arg(amount, due);
    case PaymentState::Void: return Tr::tr("The invoice for %1 was voided, so nothing was paid.").arg(amount);
    case PaymentState::WrittenOff: return Tr::tr("The invoice for %1 was written off unpaid.").arg(amount);
    case PaymentState::Open: break;
    }
    return Tr::tr("The invoice for %1 is still open. What became of Stripe's attempt was not seen.").arg(amount);
}

QString paymentAdvice(const Payment& payment) {
    switch (payment.state) {
    case PaymentState::Paid: return {};
    case PaymentState::Failed: return failureAdvice(payment);
    case PaymentState::Processing:
        return Tr::tr(
            "Tell the reader not to pay again: a bank debit can take two weeks to clear, and can still fail.");
    case PaymentState::NotChargedYet:
        return payment.invoice.advancesItself || payment.invoice.nextAttempt
                   ? Tr::tr(
                         "Nobody has to do anything about the payment: Stripe charges about an hour after a renewal.")
                   : Tr::tr("Nothing is collected until someone finalizes that invoice in Stripe.");
    case PaymentState::Invoiced:
        return Tr::tr("Nothing is overdue. The invoice's link lets the reader pay at any time before then.");
    case PaymentState::NeedsAction:
        return awaitsMicrodeposits(payment)
                   ? Tr::tr(
                         "Ask the reader to look for the deposits on their statement, and to follow Stripe's mail or "
                         "the invoice's payment link.")
                   : Tr::tr("Send the reader the invoice's payment link, where they can complete it. A new card does "
                            "not help.");
    case PaymentState::Void: return Tr::tr("Nothing is owed on it.");
    case PaymentState::Overdue:
    case PaymentState::WrittenOff:
    case PaymentState::Open: break;
    }
    return Tr::tr("Send the reader the invoice's payment link, which shows what is owed.");
}

} // namespace readerdesk
