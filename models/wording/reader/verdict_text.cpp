#include "models/wording/reader/verdict_text.h"

#include "models/core/text.h"
#include "models/domain/source/evidence.h"
#include "models/wording/money.h"
#include "models/wording/reader/explanation.h"
#include "models/wording/reader/headline.h"
#include "models/wording/reader/lockout_text.h"
#include "models/wording/reader/money_note_text.h"
#include "models/wording/reader/payment_text.h"
#include "models/wording/session/account_text.h"
#include "models/wording/timeline/entry_text.h"

namespace readerdesk {
namespace {

/// The one note that the verdict itself tells. The rest are asides.
const MoneyNote* tellingNote(const Verdict& verdict) {
    const bool tells = !verdict.moneyNotes.isEmpty() && verdict.moneyNotes.first().kind != MoneyNote::Kind::DisputeWon;
    return tells ? &verdict.moneyNotes.first() : nullptr;
}

QString moneySentences(const Verdict& verdict, const Voice& voice) {
    const MoneyNote* note = tellingNote(verdict);
    // The last payment of a subscription that ran its course answers no ticket.
    const bool paymentBears = verdict.payment && !(verdict.endedAt && verdict.payment->isPaid());
    return distinct({paymentBears ? paymentText(*verdict.payment, voice) : QString(),
                     note ? moneyNoteText(*note, voice) : QString()})
        .join(' ');
}

QString adviceOnMoney(const Verdict& verdict) {
    const MoneyNote* note = tellingNote(verdict);
    QString onPayment = verdict.payment && !verdict.endedAt ? paymentAdvice(*verdict.payment) : QString();
    if (!note || (note->kind >= MoneyNote::Kind::UpgradeWaits && verdict.payment && verdict.payment->isTroubled() &&
                  !onPayment.isEmpty())) {
        return onPayment;
    }
    return note->kind == MoneyNote::Kind::OlderOpen && !verdict.hasAccess ? onPayment : moneyNoteAdvice(*note);
}

QString adviceWhereBothAgree(const Verdict& verdict) {
    if (verdict.nextStep == NextStep::UpdatePayment) {
        return verdict.endedAt ? Tr::tr("Ask the reader to subscribe again with a working payment method. Paying the "
                                        "old invoice would revive nothing.")
                               : Tr::tr("Ask the reader to update their payment method.");
    }
    if (verdict.flag(FlagKind::Courtesy)) {
        return Tr::tr("There is nothing to do: the courtesy ends by itself, or gives way to a subscription.");
    }
    if (verdict.byGift) {
        return Tr::tr("There is nothing to repair, and no repair takes this access away.");
    }
    if (verdict.pastLockout || verdict.restored) {
        return Tr::tr("If the ticket is about that time, say that it is over, and ask them to sign in again.");
    }
    return verdict.cause == Cause::Healthy
               ? Tr::tr("If the reader still cannot get in, ask which address they sign in with.")
               : Tr::tr("There is nothing to repair. If the reader has a recent receipt, search for the number on it.");
}

/// Nothing where both sides agree.
QString adviceOnRepair(const Verdict& verdict) {
    if (verdict.flag(FlagKind::Blocked) && verdict.nextStep == NextStep::None) {
        return Tr::tr("Promise no access: nothing of Readerdesk's grants any until an engineer lifts the block.");
    }
    switch (verdict.nextStep) {
    case NextStep::None:
        return verdict.comparison.holds(Obstacle::Exempt) ? Tr::tr("There is nothing to do while the exemption lasts.")
                                                          : QString();
    case NextStep::UpdatePayment: return {};
    case NextStep::Resend:
        return verdict.writable ? Tr::tr("A resend from Stripe should mend this, and so would reconciling the reader.")
                                : Tr::tr("A resend from Stripe should mend this.");
    case NextStep::Reconcile:
        return verdict.writable ? Tr::tr("Reconciling the reader brings the site in line with Stripe.")
                                : Tr::tr("Readerdesk cannot write this on this site. A reconciliation's preview shows "
                                         "what differs, and the site's own sync command if it has one.");
    case NextStep::AddPlan:
        return Tr::tr("An engineer has to add a plan for that price on the site, and then reconcile the reader. If it "
                      "is not the site's to sell, they list its product in [stripe] other_products.");
    case NextStep::LinkCustomer:
        return Tr::tr("If that is the same person, an engineer can link the customer and then reconcile the reader.");
    case NextStep::Escalate:
        return verdict.cause == Cause::UnlinkedCustomer
                   ? Tr::tr("If that is the same person, whoever runs the site has to make that customer theirs: "
                            "escalate.")
                   : Tr::tr("No repair is safe until someone has decided what should hold: escalate.");
    case NextStep::Retry: break;
    }
    return Tr::tr("Check again, and if it stays like this, escalate.");
}

QStringList caveatsOf(const Verdict& verdict, const ReaderFacts& facts) {
    QStringList caveats;
    if (facts.stripe) {
        std::ranges::transform(facts.stripe->gaps, std::back_inserter(caveats), gapText);
        caveats += distinct({elsewhereText(facts.stripe->elsewhere)});
    }
    if (verdict.cause == Cause::Drift && facts.stripe->eventSearchCut) {
        caveats << Tr::tr("Not all of Stripe's events could be searched. An audit reads them all.");
    }
    // Only where more could be learnt elsewhere. The timeline always says it.
    const bool hasNoRow = verdict.cause == Cause::EventMissing && !hasFullLog(facts.rules.vocabulary);
    if (hasNoRow || verdict.cause == Cause::Drift || verdict.cause == Cause::EventNoEffect ||
        verdict.cause == Cause::EventUnprocessed) {
        caveats += distinct({blindSpotText(facts.rules.vocabulary)});
    }
    if (facts.stored.ledgerHidden) {
        caveats << Tr::tr("This login cannot read Readerdesk's ledger, so repairs and links are not seen.");
    }
    if (facts.stored.historyCut) {
        caveats << Tr::tr("Only this reader's newest events are shown.");
    }
    return caveats;
}

QString gapSubjectText(const Gap& gap) {
    switch (gap.subject) {
    case Gap::Subject::Invoices:
        return gap.count > 0
                   ? Tr::tr("The payments of %Ln further Stripe customers were not checked.", nullptr, gap.count)
                   : Tr::tr("Invoices were not checked, so nothing is known of what was paid.");
    case Gap::Subject::Charges: return Tr::tr("Refunds and disputes were not checked, nor why a payment failed.");
    case Gap::Subject::PaymentDetails: return Tr::tr("Some details of their payments were not checked.");
    case Gap::Subject::Events: return Tr::tr("Events that did not reach the site may not be shown.");
    case Gap::Subject::Endpoint: return Tr::tr("Our endpoint's settings were not checked.");
    case Gap::Subject::Mentions:
        return Tr::tr("%Ln further addresses or numbers in the text were not checked.", nullptr, gap.count);
    case Gap::Subject::Products:
        return Tr::tr("Whether another customer pays for one of the site's products was not checked.");
    case Gap::Subject::OtherCustomers: break;
    }
    return gap.count > 0
               ? Tr::tr("%Ln other Stripe customers who may be this reader were not checked.", nullptr, gap.count)
               : Tr::tr("Not all other Stripe customers who may be this reader were checked.");
}

QString billedAtOnceText(const Flag& flag, const Voice& voice) {
    const QString first = voice.subscription(flag.evidence.first());
    const QString second = voice.subscription(flag.evidence.last());
    const QString twoCustomers = flag.underTwoCustomers ? Tr::tr(" They are under two Stripe customers.") : QString();
    if (flag.kind == FlagKind::DoubleBilled) {
        return Tr::tr("Two live subscriptions to %1: %2 and %3.%4 One should be canceled and refunded in Stripe.")
            .arg(flag.planName, first, second, twoCustomers);
    }
    return flag.evidence.size() == 1
               ? Tr::tr("%1 and %2 are both billed on %3. Unless one is an add-on, the old price should be taken off "
                        "it in Stripe.")
                     .arg(flag.planName, flag.otherPlanName, first)
               : Tr::tr("%1 (%2) and %3 (%4) are both billed.%5 If they meant to switch, the old one should be "
                        "canceled in Stripe.")
                     .arg(flag.planName, first, flag.otherPlanName, second, twoCustomers);
}

QString disputeText(const StripeReversal& dispute) {
    if (dispute.status.isEmpty()) {
        return Tr::tr("A payment was disputed with the reader's bank.");
    }
    const QString payment = dispute.amount > 0 && !dispute.currency.isEmpty()
                                ? Tr::tr("a payment of %1").arg(moneyText(dispute.amount, dispute.currency))
                                : Tr::tr("a payment");
    return (dispute.status == u"lost"
                ? Tr::tr("The dispute over %1 is lost: the bank has returned the money. Do not refund it again.")
                : Tr::tr("A dispute over %1 is open with the reader's bank. Promise no refund until it is decided."))
        .arg(payment);
}

} // namespace

QString VerdictText::summary() const {
    return distinct(QStringList{headline + '.', explanation, advice, moneyAdvice, paymentLink} + caveats).join(' ');
}

VerdictText verdictText(const Verdict& verdict, const ReaderFacts& facts, const Voice& voice) {
    VerdictText text{.headline = headlineOf(verdict, facts, voice), .caveats = caveatsOf(verdict, facts)};
    if (!facts.stripe) {
        text.explanation = facts.unverifiedBecause;
        text.advice = text.explanation.isEmpty() ? QString() : adviceOnRepair(verdict);
        return text;
    }
    text.explanation = distinct({explanationOf(verdict, facts, voice), moneySentences(verdict, voice),
                                 verdict.endedByUs ? endingByUsText(*verdict.endedByUs, voice) : QString(),
                                 verdict.pastLockout ? pastLockoutText(*verdict.pastLockout, voice) : QString(),
                                 verdict.restored ? restoringText(*verdict.restored, voice) : QString()})
                           .join(' ');
    const QStringList advice = distinct({adviceOnRepair(verdict), adviceOnMoney(verdict)});
    text.advice = advice.value(0, adviceWhereBothAgree(verdict));
    text.moneyAdvice = advice.value(1);
    if (const QString link = verdict.paymentLink(); !link.isEmpty()) {
        text.paymentLink = Tr::tr("The payment link is %1").arg(link);
    }
    for (const MoneyNote& note : verdict.moneyNotes) {
        if (&note != tellingNote(verdict)) {
            text.asides << moneyNoteText(note, voice) + ' ' + moneyNoteAdvice(note);
        }
    }
    return text;
}

QString flagText(const Flag& flag, const Voice& voice) {
    switch (flag.kind) {
    case FlagKind::DoubleBilled:
    case FlagKind::TwoPlans: return billedAtOnceText(flag, voice);
    case FlagKind::Disputed: return disputeText(flag.dispute);
    case FlagKind::Refunded:
        return Tr::tr("A payment was refunded, in full or in part. That by itself ends no subscription.");
    case FlagKind::CollectionPaused:
        return Tr::tr("Stripe is not collecting payments for %1 at the moment.").arg(flag.planName);
    case FlagKind::PaymentRetrying: return Tr::tr("Stripe has %1 as past due.").arg(flag.planName);
    case FlagKind::RepairOpen:
        return Tr::tr("Until %1 an old event that Stripe is still retrying can undo it. Every run looks at it again.")
            .arg(voice.day(*flag.endsAt));
    case FlagKind::Blocked:
        return Tr::tr("%1 blocked this reader on %2: “%3”").arg(flag.actor, voice.day(*flag.since), flag.reason);
    case FlagKind::Courtesy:
        return Tr::tr("%1 gave it on %2, until %3: “%4”")
            .arg(flag.actor, voice.day(*flag.since), voice.day(*flag.endsAt), flag.reason);
    case FlagKind::Escalated:
        return Tr::tr("%1 asked the engineers on %2: “%3”").arg(flag.actor, voice.day(*flag.since), flag.reason);
    case FlagKind::EndsSoon: break;
    }
    return Tr::tr("%1 is set to end on %2.").arg(flag.planName, voice.day(*flag.endsAt));
}

QStringList unseenMoneyTexts(const StripeFacts& facts) {
    QStringList texts;
    for (const Gap& gap : facts.gaps) {
        if (gap.subject <= Gap::Subject::PaymentDetails) {
            texts << gapText(gap);
        }
    }
    if (facts.money.olderInvoices || facts.money.olderCharges) {
        texts << Tr::tr("These are the latest. Stripe's dashboard has the older ones.");
    }
    return texts;
}

QString gapText(const Gap& gap) {
    const QString why = gap.permission.isEmpty()
                            ? gap.trouble
                            : Tr::tr("The Stripe key lacks the permission “%1: Read”.").arg(gap.permission);
    return (gapSubjectText(gap) + ' ' + why).trimmed();
}

} // namespace readerdesk
