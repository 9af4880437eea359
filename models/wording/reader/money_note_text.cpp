#include "models/wording/reader/money_note_text.h"

#include "models/core/text.h"
#include "models/wording/money.h"
#include "models/wording/reader/payment_text.h"

namespace readerdesk {
namespace {

QString upgradeText(const MoneyNote& note, const Voice& voice) {
    const QString change =
        note.planName.isEmpty() ? Tr::tr("A change of plan") : Tr::tr("The upgrade to %1").arg(note.planName);
    return distinct({Tr::tr("%1 is pending until it is paid.").arg(change),
                     note.payment ? paymentText(*note.payment, voice) : QString(),
                     note.at ? Tr::tr("Stripe drops the change on %1.").arg(voice.day(*note.at)) : QString()})
        .join(' ');
}

QString olderOpenText(const MoneyNote& note, const QString& day) {
    const QString amount = moneyText(note.payment->invoice.remaining, note.payment->invoice.currency);
    return note.count == 1 ? Tr::tr("Another invoice, of %1, is still open for %2.").arg(day, amount)
                           : Tr::tr("%1 other invoices are still open, the latest of %2 for %3.")
                                 .arg(QString::number(note.count), day, amount);
}

} // namespace

QString moneyNoteText(const MoneyNote& note, const Voice& voice) {
    using enum MoneyNote::Kind;
    const QString day = note.at ? voice.day(*note.at) : Tr::tr("an unknown day");
    const QString amount = note.payment ? invoicedText(note.payment->invoice) : moneyText(note.amount, note.currency);
    switch (note.kind) {
    case PaidAfterEnd:
        return Tr::tr("They paid %1 on %2, after the subscription had ended. Paying revives nothing.")
            .arg(voice.withId(amount, note.subject), day);
    case CanceledAfterDecline:
        return Tr::tr("It was canceled within minutes of a declined payment, most likely by the site itself and not at "
                      "the reader's wish.");
    case PaidTimeLeft:
        return Tr::tr("It was ended at once, although the time until %1 was paid and not refunded.").arg(day);
    case TrialWithoutMethod: return Tr::tr("The trial ended on %1 with no payment method saved.").arg(day);
    case Scheduled:
        return note.planName.isEmpty() ? Tr::tr("A subscription is booked to start on %1.").arg(day)
                                       : Tr::tr("%1 is booked to start on %2.").arg(note.planName, day);
    case OneTime:
        return Tr::tr("They made a one-time payment of %1 on %2, which starts no subscription.")
            .arg(voice.withId(amount, note.subject), day);
    case NewMethodUnused:
        return Tr::tr("They saved a newer payment method on %1 (%2), but this subscription still uses the old one.")
            .arg(day, methodText(note.method));
    case NewMethodUntried:
        return Tr::tr("They saved a newer payment method on %1 (%2), which Stripe has not tried yet.")
            .arg(day, methodText(note.method));
    case UpgradeWaits: return upgradeText(note, voice);
    case OlderOpen: return olderOpenText(note, day);
    case DisputeWon: break;
    }
    return Tr::tr("A payment of %1 was disputed on %2, and the dispute is closed with the money kept.")
        .arg(amount, day);
}

QString moneyNoteAdvice(const MoneyNote& note) {
    using enum MoneyNote::Kind;
    switch (note.kind) {
    case PaidAfterEnd:
        return Tr::tr("They have paid and got nothing: have it refunded or credited in Stripe, and ask them to "
                      "subscribe again.");
    case CanceledAfterDecline:
        return Tr::tr("Do not tell the reader that they canceled. Ask them to subscribe again with a working payment "
                      "method, and tell an engineer that Stripe got no chance to retry.");
    case PaidTimeLeft:
        return Tr::tr("If they meant only to stop renewing, they are owed that time or a refund. Either is arranged in "
                      "Stripe.");
    case TrialWithoutMethod:
        return note.method.id.isEmpty()
                   ? Tr::tr("Ask the reader to add a payment method, and then to resume or subscribe.")
                   : Tr::tr("They have saved one since (%1), which resumes nothing by itself. Have the subscription "
                            "resumed in Stripe.")
                         .arg(methodText(note.method));
    case Scheduled: return Tr::tr("Tell the reader when it starts. Subscribing now would bill them twice.");
    case OneTime:
        return Tr::tr("Ask what they meant to buy. If it was access, escalate: no repair can give what Stripe has no "
                      "subscription for.");
    case NewMethodUnused:
        return Tr::tr("Saving the card again changes nothing. Send the invoice's payment link, and have the "
                      "subscription's own payment method changed in Stripe.");
    case NewMethodUntried:
        return Tr::tr("They need not save it again. The invoice's payment link lets them pay with it now.");
    case UpgradeWaits:
        return Tr::tr("They keep their present plan until that invoice is paid: send them its payment link.");
    case OlderOpen: return Tr::tr("Its payment link settles that debt, and changes no access.");
    case DisputeWon: break;
    }
    return Tr::tr("Nothing is owed either way.");
}

} // namespace readerdesk
