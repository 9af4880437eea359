#include "models/wording/reader/reply_money.h"

#include "models/core/text.h"
#include "models/wording/money.h"
#include "models/wording/reader/payment_text.h"
#include "models/wording/times.h"

namespace readerdesk {
namespace {

QString owedText(const Payment& payment) {
    return moneyText(payment.invoice.remaining, payment.invoice.currency);
}

QString paymentForReader(const Payment& payment, Zone zone) {
    const QString amount = owedText(payment);
    switch (payment.state) {
    case PaymentState::Failed: {
        const QString reason = declineText(payment.declineCode, true);
        return reason.isEmpty() ? Tr::tr("Your payment of %1 has not gone through.").arg(amount)
                                : Tr::tr("Your payment of %1 has not gone through: %2.").arg(amount, reason);
    }
    case PaymentState::Processing:
        return Tr::tr("Your payment of %1 is on its way from your bank, so please do not pay again.").arg(amount);
    case PaymentState::NeedsAction: return Tr::tr("Your payment of %1 is waiting for you to complete it.").arg(amount);
    case PaymentState::Invoiced:
        return payment.invoice.dueAt
                   ? Tr::tr("Your invoice for %1 is due on %2.").arg(amount, dayText(*payment.invoice.dueAt, zone))
                   : QString();
    case PaymentState::Overdue:
    case PaymentState::Open:
    case PaymentState::WrittenOff: return Tr::tr("Your invoice for %1 is still open.").arg(amount);
    default: return {};
    }
}

QString noteForReader(const MoneyNote& note, Zone zone) {
    using enum MoneyNote::Kind;
    const QString day = note.at ? dayText(*note.at, zone) : QString();
    switch (note.kind) {
    case PaidAfterEnd:
        return Tr::tr("Your payment on %1 reached us after that, and did not restart it. We are looking into that "
                      "payment, and will write again.")
            .arg(day);
    case CanceledAfterDecline: return Tr::tr("That followed a payment that did not go through.");
    case PaidTimeLeft: return Tr::tr("You had paid until %1. We are looking into that, and will write again.").arg(day);
    case TrialWithoutMethod:
        return (note.method.id.isEmpty()
                    ? Tr::tr(
                          "Your trial ended on %1 with no payment method saved. Please add one, if you have not yet.")
                    : Tr::tr("Your trial ended on %1. We can see the payment method that you have added since, and "
                             "will write again."))
            .arg(day);
    case Scheduled: return Tr::tr("Your subscription starts on %1. You do not need to subscribe again.").arg(day);
    case OneTime:
        return Tr::tr("Your payment of %1 on %2 was a one-time purchase. Please tell us what you meant to buy.")
            .arg(moneyText(note.amount, note.currency), day);
    case NewMethodUnused:
    case NewMethodUntried: return Tr::tr("We can see your new payment method, so you do not need to add it again.");
    case UpgradeWaits: return Tr::tr("Your change of plan takes effect once its payment has gone through.");
    case OlderOpen: return Tr::tr("An invoice of %1 for %2 is still open.").arg(day, owedText(*note.payment));
    case DisputeWon: break;
    }
    return {};
}

} // namespace

QStringList moneyForReader(const Verdict& verdict, Zone zone) {
    const QString link = verdict.paymentLink();
    QStringList sentences =
        distinct({verdict.payment && !verdict.endedAt ? paymentForReader(*verdict.payment, zone) : "",
                  verdict.moneyNotes.isEmpty() ? "" : noteForReader(verdict.moneyNotes.first(), zone)});
    if (!link.isEmpty()) {
        sentences << Tr::tr("You can pay here: %1").arg(link);
    } else if (verdict.payment && !verdict.endedAt && verdict.payment->state == PaymentState::Failed) {
        sentences << Tr::tr("Please check or update your payment method in your account.");
    }
    return sentences;
}

} // namespace readerdesk
