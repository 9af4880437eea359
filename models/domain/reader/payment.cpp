#include "models/domain/reader/payment.h"

namespace readerdesk {
namespace {

PaymentState stateOfOpen(const Payment& payment, const StripeIntent* intent, const Money& money, Instant now) {
    using enum PaymentState;
    const StripeInvoice& invoice = payment.invoice;
    const QString charged = payment.lastCharge ? payment.lastCharge->status : QString();
    if (intent ? intent->status == u"processing" : charged == u"pending") {
        return Processing;
    }
    if (invoice.isSent && charged != u"failed") {
        return invoice.dueAt && *invoice.dueAt < now ? Overdue : Invoiced;
    }
    if (intent ? intent->status == u"requires_action" : payment.declineCode == u"authentication_required") {
        return NeedsAction;
    }
    if (charged == u"failed" || !payment.declineCode.isEmpty()) {
        return Failed;
    }
    if (invoice.attempts == 0) {
        // A checkout that was left: Stripe plans no attempt of its own.
        return intent && intent->status == u"requires_payment_method" && !invoice.nextAttempt ? NeedsAction
                                                                                              : NotChargedYet;
    }
    // With no method to charge, an attempt fails without a charge. So does one that waits for the reader.
    return intent || (money.chargesRead && invoice.paymentIds.isEmpty()) ? Failed : Open;
}

bool isOfUpgrade(const StripeInvoice& invoice) {
    return invoice.billingReason == u"subscription_update";
}

} // namespace

bool Payment::isPending() const {
    return state == PaymentState::Processing || state == PaymentState::NotChargedYet || state == PaymentState::Invoiced;
}

QString Payment::link() const {
    const bool payable = invoice.isOpen() || invoice.status == u"uncollectible";
    return payable && (isTroubled() || state == PaymentState::Invoiced) ? invoice.link : QString();
}

Payment paymentOf(const StripeInvoice& invoice, const Money& money, Instant now) {
    using enum PaymentState;
    Payment payment{.invoice = invoice};
    if (const StripeCharge* charge = money.lastChargeOf(invoice)) {
        payment.lastCharge = *charge;
        payment.declineCode = charge->declineCode;
    }
    const StripeIntent* intent = money.intentOf(invoice);
    if (intent) {
        payment.awaitedAction = intent->nextAction.isEmpty() ? intent->status : intent->nextAction;
        payment.declineCode = intent->declineCode.isEmpty() ? payment.declineCode : intent->declineCode;
    }
    if (invoice.isPaid()) {
        payment.state = Paid;
    } else if (invoice.status == u"draft") {
        payment.state = NotChargedYet;
    } else if (invoice.isOpen()) {
        payment.state = stateOfOpen(payment, intent, money, now);
    } else if (payment.lastCharge && payment.lastCharge->status == u"failed") {
        payment.state = Failed;
    } else if (!invoice.status.isEmpty()) {
        payment.state = invoice.status == u"void" ? Void : WrittenOff;
    }
    return payment;
}

const StripeInvoice* upgradeInvoice(const StripeSubscription& subscription, const Money& money) {
    const auto found = std::ranges::find_if(money.invoices, [&](const StripeInvoice& each) {
        return each.subscriptionId == subscription.id && isOfUpgrade(each) && each.isOpen();
    });
    return !subscription.pendingUpdate || found == money.invoices.end() ? nullptr : &*found;
}

const StripeInvoice* presentInvoice(const StripeSubscription& subscription, const Money& money) {
    const MaybeInstant start = subscription.period().start;
    const StripeInvoice* waiting = upgradeInvoice(subscription, money);
    for (const StripeInvoice& each : money.invoices) {
        // Stripe voids the invoice of an upgrade that was never paid, and the period's own stands.
        if (each.subscriptionId != subscription.id || &each == waiting ||
            (isOfUpgrade(each) && each.status == u"void")) {
            continue;
        }
        const bool isPresent = !start || each.period.end > start || each.created >= *start - inFlightPeriod;
        return isPresent ? &each : nullptr;
    }
    return nullptr;
}

} // namespace readerdesk
