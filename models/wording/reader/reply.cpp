#include "models/wording/reader/reply.h"

#include "models/wording/reader/reply_money.h"
#include "models/wording/times.h"

namespace readerdesk {
namespace {

/// Someone repaired this reader lately enough for it to be what the ticket is about.
bool wasJustRepaired(const ReaderFacts& facts) {
    const Instant since = facts.rules.now - 24h;
    const auto changed = [since](const LedgerChange& change) {
        return change.at > since && (change.kind == ChangeKind::Grant || change.kind == ChangeKind::Extend);
    };
    const auto resent = [&](const Action& action) {
        const WebhookRow* row = facts.stored.webhook(action.subject);
        return action.at > since && action.kind == ActionKind::Resend && action.result == ActionResult::Applied &&
               (row ? row->event.changesSubscription() : !facts.rules.vocabulary.hasOutbox);
    };
    return std::ranges::any_of(facts.stored.changes, changed) || std::ranges::any_of(facts.stored.actions, resent);
}

/// A price that has no plan goes by its id, which means nothing to a reader.
QString subscriptionForReader(const Verdict& verdict, const Catalogue& catalogue) {
    return std::ranges::count(catalogue.plans, verdict.planName, &Plan::name) > 0
               ? Tr::tr("%1 subscription").arg(verdict.planName)
               : Tr::tr("subscription");
}

QString standingForReader(const Verdict& verdict, const QString& subscription, Zone zone) {
    if (verdict.paidUntil) {
        return Tr::tr("Your %1 is paid until %2.").arg(subscription, dayText(*verdict.paidUntil, zone));
    }
    return verdict.runsUntil ? Tr::tr("Your %1 is active, and its current period runs until %2.")
                                   .arg(subscription, dayText(*verdict.runsUntil, zone))
                             : Tr::tr("Your %1 entitles you to access.").arg(subscription);
}

QString apologyForReader(const Verdict& verdict, const ReaderFacts& facts, Zone zone) {
    if (wasJustRepaired(facts)) {
        return Tr::tr("Our records of your subscription had fallen behind. We are sorry about that, and have now put "
                      "them right.");
    }
    return verdict.pastLockout && !verdict.pastLockout->ending
               ? Tr::tr("A fault on our side kept you out for %1, until %2. We are sorry about that.")
                     .arg(durationText(verdict.pastLockout->range.length()),
                          dayText(verdict.pastLockout->range.until, zone))
               : QString();
}

QStringList findingForReader(const Verdict& verdict, const ReaderFacts& facts, Zone zone) {
    const QString subscription = subscriptionForReader(verdict, facts.rules.catalogue);
    const QString askForReceipt = Tr::tr("If you have a recent receipt, please send it to us and we will look again.");
    switch (verdict.cause) {
    case Cause::Unverified:
        return {Tr::tr("We are looking into your subscription, and will write again as soon as we know more.")};
    case Cause::Healthy:
        return {apologyForReader(verdict, facts, zone), standingForReader(verdict, subscription, zone),
                Tr::tr("Please sign out and in again. If you still cannot get in, tell us which email address you "
                       "sign in with and what you see.")};
    case Cause::NeverSubscribed:
        if (!verdict.moneyNotes.isEmpty()) {
            return {Tr::tr("No subscription is running on this account at the moment.")};
        }
        return {Tr::tr("We could not find a subscription for this account. You may have subscribed with another email "
                       "address."),
                askForReceipt};
    case Cause::SubscriptionEnded:
        return {verdict.endedAt ? Tr::tr("Your %1 ended on %2.").arg(subscription, dayText(*verdict.endedAt, zone))
                                : Tr::tr("Your %1 is not running at the moment.").arg(subscription),
                verdict.moneyNotes.isEmpty() ? Tr::tr("We would be glad to have you back.") + ' ' + askForReceipt
                                             : QString()};
    case Cause::PaymentFailed:
        if (verdict.note(MoneyNote::Kind::PaidAfterEnd)) {
            return {Tr::tr("Your %1 ended on %2, because its payment was late.")
                        .arg(subscription, dayText(*verdict.endedAt, zone))};
        }
        if (verdict.endedAt) {
            return {Tr::tr("The payment for your %1 did not go through, so it ended on %2.")
                        .arg(subscription, dayText(*verdict.endedAt, zone)),
                    Tr::tr("To keep reading, please subscribe again with a working payment method.")};
        }
        if (verdict.payment && !verdict.payment->isPaid() && verdict.payment->state != PaymentState::NotChargedYet) {
            return {Tr::tr("Access through your %1 is waiting for a payment.").arg(subscription)};
        }
        return {Tr::tr("The payment for your %1 has not gone through.").arg(subscription),
                Tr::tr("Please check or update your payment method in your account.")};
    case Cause::UnlinkedCustomer:
        return {Tr::tr("We could not find a running subscription on this account, and are checking whether one was "
                       "recorded separately. A recent receipt would help us to match it.")};
    default: break;
    }
    if (verdict.byGift) {
        return {Tr::tr(
            "Our records show that your account has access, and that you are not being charged for a subscription.")};
    }
    // Staff may have ended access on purpose, and then it is no fault.
    if (verdict.isLockedOut() && verdict.cause != Cause::ChangedOutsideBilling) {
        return {standingForReader(verdict, subscription, zone),
                Tr::tr("A fault on our side is keeping you out, and we are sorry. You do not need to subscribe again. "
                       "We will write as soon as it is mended.")};
    }
    return {verdict.hasAccess ? Tr::tr("Our records show that your account has access at the moment.") : QString(),
            Tr::tr("Some details of your subscription need a closer look. We will write again once we have checked "
                   "them.")};
}

QStringList remarksForReader(const Verdict& verdict) {
    QStringList remarks;
    for (const Flag& flag : verdict.flags) {
        if (flag.kind == FlagKind::PaymentRetrying && verdict.cause != Cause::PaymentFailed && !verdict.payment) {
            remarks << Tr::tr("Your latest payment has not gone through yet, so please check your payment method.");
        } else if (flag.kind == FlagKind::EndsSoon) {
            remarks << Tr::tr("Please note that your subscription is set to end soon, and will not renew.");
        }
    }
    return remarks;
}

} // namespace

QString replyDraft(const Verdict& verdict, const ReaderFacts& facts, Zone zone) {
    QStringList paragraphs{Tr::tr("Hello,"),
                           Tr::tr("Thank you for getting in touch."),
                           findingForReader(verdict, facts, zone).join(' ').trimmed(),
                           moneyForReader(verdict, zone).join(' '),
                           remarksForReader(verdict).join(' '),
                           Tr::tr("Kind regards,")};
    paragraphs.removeAll(QString());
    return paragraphs.join("\n\n") + '\n';
}

} // namespace readerdesk
