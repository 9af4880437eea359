#include "models/wording/reader/headline.h"

#include "models/core/text.h"

namespace readerdesk {
namespace {

QString headlineByPayment(PaymentState state) {
    switch (state) {
    case PaymentState::Failed: return Tr::tr("Has access, but the payment failed");
    case PaymentState::Processing: return Tr::tr("Has access, while the payment is on its way");
    case PaymentState::NotChargedYet: return Tr::tr("Has access, not charged yet");
    case PaymentState::Invoiced: return Tr::tr("Has access, invoiced and not yet due");
    case PaymentState::NeedsAction: return Tr::tr("Has access, but the payment waits for the reader");
    case PaymentState::Overdue: return Tr::tr("Has access, but the invoice is overdue");
    case PaymentState::Open:
    case PaymentState::WrittenOff: return Tr::tr("Has access, but the invoice is not paid");
    case PaymentState::Paid:
    case PaymentState::Void: break;
    }
    return Tr::tr("Has access");
}

QString healthyHeadline(const Verdict& verdict, const ReaderFacts& facts, const Voice& voice) {
    const StripeSubscription* leading = facts.stripe->subscription(verdict.leadingId);
    const QString status = leading ? leading->status : QString();
    if (status == u"unpaid") {
        return Tr::tr("Has access, although Stripe has given up on their payment");
    }
    if (verdict.payment && !verdict.payment->isPaid() && !leading->collectionPaused) {
        return headlineByPayment(verdict.payment->state);
    }
    if (status == u"past_due") {
        return Tr::tr("Has access, while a payment is overdue");
    }
    if (status == u"trialing" && leading->trialEnd) {
        return Tr::tr("Has access, on a trial until %1").arg(voice.day(*leading->trialEnd));
    }
    if (verdict.pastLockout) {
        return Tr::tr("Has access again, since %1").arg(voice.day(verdict.pastLockout->range.until));
    }
    return verdict.paidUntil ? Tr::tr("Has access, paid until %1").arg(voice.day(*verdict.paidUntil))
                             : Tr::tr("Has access");
}

/// For a reader whom both sides agree to keep out. Nothing if the cause says it all.
QString headlineByMoney(const Verdict& verdict, const Voice& voice) {
    using enum MoneyNote::Kind;
    const MoneyNote note = verdict.moneyNotes.value(0);
    switch (note.kind) {
    case PaidAfterEnd: return Tr::tr("No access: paid after the subscription had ended");
    case CanceledAfterDecline: return Tr::tr("No access: canceled right after a payment failed");
    case PaidTimeLeft: return Tr::tr("No access: canceled with paid time left");
    case TrialWithoutMethod: return Tr::tr("No access: the trial ended with no payment method");
    case Scheduled: return Tr::tr("No access yet: the subscription starts on %1").arg(voice.day(*note.at));
    case OneTime: return Tr::tr("No access: paid once, with no subscription");
    default: break;
    }
    if (verdict.cause != Cause::PaymentFailed || !verdict.payment || verdict.endedAt) {
        return {};
    }
    switch (verdict.payment->state) {
    case PaymentState::Processing: return Tr::tr("No access: the payment is still on its way");
    case PaymentState::NeedsAction: return Tr::tr("No access: the payment waits for the reader");
    case PaymentState::Overdue: return Tr::tr("No access: the invoice is overdue");
    default: return {};
    }
}

QString agreedOutHeadline(const Verdict& verdict, const Voice& voice) {
    if (QString byMoney = headlineByMoney(verdict, voice); !byMoney.isEmpty()) {
        return byMoney;
    }
    if (verdict.cause == Cause::SubscriptionEnded) {
        return verdict.endedAt ? Tr::tr("No access: the subscription ended on %1").arg(voice.day(*verdict.endedAt))
                               : Tr::tr("No access: the subscription is not running");
    }
    return verdict.cause == Cause::PaymentFailed ? Tr::tr("No access: the payment failed")
                                                 : Tr::tr("No access: no subscription found");
}

} // namespace

QString headlineOf(const Verdict& verdict, const ReaderFacts& facts, const Voice& voice) {
    const QString access = verdict.hasAccess ? Tr::tr("Has access") : Tr::tr("No access");
    if (verdict.flag(FlagKind::Blocked) && !verdict.hasAccess) {
        return Tr::tr("No access: withheld on purpose");
    }
    if (const Flag* courtesy = verdict.flag(FlagKind::Courtesy)) {
        return (courtesy->endsAt > facts.rules.now ? Tr::tr("Has courtesy access until %1")
                                                   : Tr::tr("Has courtesy access that was to end on %1"))
            .arg(voice.day(*courtesy->endsAt));
    }
    switch (verdict.cause) {
    case Cause::Unverified: return Tr::tr("%1 on the site, not verified with Stripe").arg(access);
    case Cause::Healthy: return healthyHeadline(verdict, facts, voice);
    case Cause::NeverSubscribed:
    case Cause::SubscriptionEnded:
    case Cause::PaymentFailed: return agreedOutHeadline(verdict, voice);
    case Cause::UnlinkedCustomer: return Tr::tr("%1, but another Stripe customer may be this reader").arg(access);
    default: break;
    }
    if (verdict.byGift || verdict.comparison.holds(Obstacle::NeverPaid)) {
        return Tr::tr("Has access that did not come from Stripe");
    }
    if (verdict.lockoutAt) {
        return (verdict.paidUntil ? Tr::tr("Has access only until %1, but paid until %2")
                                  : Tr::tr("Has access only until %1, but the subscription runs until %2"))
            .arg(voice.day(*verdict.lockoutAt),
                 voice.day(*(verdict.paidUntil ? verdict.paidUntil : verdict.runsUntil)));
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

} // namespace readerdesk
