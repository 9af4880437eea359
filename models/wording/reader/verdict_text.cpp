#include "models/wording/reader/verdict_text.h"

#include "models/core/text.h"
#include "models/wording/reader/explanation.h"

#include <algorithm>

namespace readerdesk {
namespace {

QString headlineOf(const Verdict& verdict, const ReaderFacts& facts, const Voice& voice) {
    const QString access = verdict.hasAccess ? Tr::tr("Has access") : Tr::tr("No access");
    switch (verdict.cause) {
    case Cause::Unverified: return Tr::tr("%1 on the site, not verified with Stripe").arg(access);
    case Cause::Healthy:
        if (!verdict.paidUntil && std::ranges::count(verdict.flags, FlagKind::PaymentRetrying, &Flag::kind) > 0) {
            return Tr::tr("Has access, while a payment is overdue");
        }
        return verdict.paidUntil ? Tr::tr("Has access, paid until %1").arg(voice.day(*verdict.paidUntil)) : access;
    case Cause::NeverSubscribed: return Tr::tr("No access: no subscription found");
    case Cause::SubscriptionEnded:
        return verdict.endedAt ? Tr::tr("No access: the subscription ended on %1").arg(voice.day(*verdict.endedAt))
                               : Tr::tr("No access: the subscription is not running");
    case Cause::PaymentFailed: return Tr::tr("No access: the payment failed");
    case Cause::UnlinkedCustomer: return Tr::tr("%1, but another Stripe customer may be this reader").arg(access);
    default: break;
    }
    if (verdict.lockoutAt) {
        return Tr::tr("Has access only until %1, but paid until %2")
            .arg(voice.day(*verdict.lockoutAt), voice.day(*verdict.paidUntil));
    }
    if (verdict.hasAccess == verdict.shouldHaveAccess || facts.unlinkedPayer()) {
        return Tr::tr("%1, but the site and Stripe differ").arg(access);
    }
    if (!facts.stripe->vanished.isEmpty() && verdict.hasAccess) {
        return Tr::tr("Has access through a subscription that Stripe does not know");
    }
    if (verdict.hasAccess) {
        const bool unsure = verdict.comparison.holds(Obstacle::OthersUnread);
        return unsure ? Tr::tr("Has access, but may no longer pay") : Tr::tr("Has access, but no longer pays");
    }
    return verdict.paidUntil ? Tr::tr("No access, but paid until %1").arg(voice.day(*verdict.paidUntil))
                             : Tr::tr("No access, but should have it");
}

QString adviceOf(const Verdict& verdict) {
    switch (verdict.nextStep) {
    case NextStep::None:
        if (verdict.comparison.holds(Obstacle::Exempt)) {
            return Tr::tr("There is nothing to do while the exemption lasts.");
        }
        return verdict.cause == Cause::Healthy
                   ? Tr::tr("If the reader still cannot get in, ask which address they sign in with.")
                   : Tr::tr("There is nothing to repair. If the reader has a recent receipt, search for an id on it.");
    case NextStep::UpdatePayment:
        return verdict.endedAt ? Tr::tr("Ask the reader to subscribe again with a working payment method.")
                               : Tr::tr("Ask the reader to update their payment method.");
    case NextStep::Resend: return Tr::tr("A resend from Stripe should mend this, and so would reconciling the reader.");
    case NextStep::Reconcile: return Tr::tr("Reconciling the reader brings the site in line with Stripe.");
    case NextStep::AddPlan:
        return Tr::tr("An engineer has to add a plan for that price in the site, and then reconcile the reader.");
    case NextStep::LinkCustomer:
        return Tr::tr("If that is the same person, an engineer can link the customer and then reconcile the reader.");
    case NextStep::Escalate: return Tr::tr("No repair is safe until someone has decided what should hold: escalate.");
    case NextStep::Retry: break;
    }
    return Tr::tr("Check again, and if it stays like this, escalate.");
}

QStringList caveatsOf(const Verdict& verdict, const ReaderFacts& facts) {
    QStringList caveats;
    if (facts.stripe) {
        std::ranges::transform(facts.stripe->gaps, std::back_inserter(caveats), gapText);
    }
    if (verdict.cause == Cause::Drift && facts.stripe->eventSearchCut) {
        caveats << Tr::tr("Not all of Stripe's events could be searched. An audit reads them all.");
    }
    if (facts.stored.ledgerHidden) {
        caveats << Tr::tr("This login cannot read Readerdesk's ledger, so repairs and links are not seen.");
    }
    if (facts.stored.historyCut) {
        caveats << Tr::tr("Only this reader's newest events are shown.");
    }
    return caveats;
}

QString gapSubjectText(Gap::Subject subject) {
    switch (subject) {
    case Gap::Subject::Invoices: return Tr::tr("Invoices were not checked.");
    case Gap::Subject::Charges: return Tr::tr("Refunds and disputes were not checked.");
    case Gap::Subject::Events: return Tr::tr("Events that never reached the site may not be shown.");
    case Gap::Subject::Endpoint: return Tr::tr("Our endpoint's settings were not checked.");
    case Gap::Subject::OtherCustomers: break;
    }
    return Tr::tr("Not all other Stripe customers who may be this reader were checked.");
}

} // namespace

QString VerdictText::summary() const {
    return distinct(QStringList{headline + '.', explanation, advice} + caveats).join(' ');
}

VerdictText verdictText(const Verdict& verdict, const ReaderFacts& facts, const Voice& voice) {
    const QString explanation = facts.stripe ? explanationOf(verdict, facts, voice) : facts.unverifiedBecause;
    return {headlineOf(verdict, facts, voice), explanation, explanation.isEmpty() ? QString() : adviceOf(verdict),
            caveatsOf(verdict, facts)};
}

QString flagText(const Flag& flag, const Voice& voice) {
    switch (flag.kind) {
    case FlagKind::DoubleBilled:
        return Tr::tr("Two live subscriptions to %1: %2 and %3.")
            .arg(flag.planName, voice.subscription(flag.evidence.first()), voice.subscription(flag.evidence.last()));
    case FlagKind::Disputed: return Tr::tr("A payment was disputed with the card's bank.");
    case FlagKind::Refunded:
        return Tr::tr("A payment was refunded, in full or in part. That by itself ends no subscription.");
    case FlagKind::CollectionPaused:
        return Tr::tr("Stripe is not collecting payments for %1 at the moment.").arg(flag.planName);
    case FlagKind::PaymentRetrying:
        return Tr::tr("A payment for %1 is overdue, and Stripe has not given up on it.").arg(flag.planName);
    case FlagKind::EndsSoon: break;
    }
    return Tr::tr("%1 is set to end on %2.").arg(flag.planName, voice.day(*flag.endsAt));
}

QString gapText(const Gap& gap) {
    return (gapSubjectText(gap.subject) + ' ' + gap.trouble).trimmed();
}

} // namespace readerdesk
