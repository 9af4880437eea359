#include "models/wording/reader/verdict_text.h"

#include "models/wording/source/fields.h"
#include "models/wording/timeline/event_text.h"
#include "models/wording/times.h"

namespace readerdesk {
namespace {

QString stateSentencePart(const SubscriptionState& state, const Catalogue& catalogue) {
    QString text = Tr::tr("%1, %2").arg(catalogue.planName(state.planId), statusText(state.status));
    if (state.isCanceled() || !state.period.end) {
        return text;
    }
    return (state.cancelAtPeriodEnd ? Tr::tr("%1 and set to end on %2") : Tr::tr("%1 until %2"))
        .arg(text, dayText(*state.period.end));
}

QString bothSidesText(const Change& change, const Catalogue& catalogue) {
    const QString theirs = stateSentencePart(change.after, catalogue);
    if (!change.before) {
        return Tr::tr("Stripe has %1 (%2), and billing has no record of it.").arg(theirs, change.subscriptionId);
    }
    const QString ours = stateSentencePart(change.before->state, catalogue);
    return ours == theirs ? Tr::tr("Stripe and billing differ on the dates of %1.").arg(change.subscriptionId)
                          : Tr::tr("Stripe has %1 (%2); billing has %3.").arg(theirs, change.subscriptionId, ours);
}

/// "deadlock detected" out of "ActiveRecord::Deadlocked: deadlock detected", on one short line.
QString shortErrorText(const QString& error) {
    constexpr int longest = 160;
    static const QRegularExpression prefixes(R"(^([A-Z]\w*(::\w+)*:\s+)+)");
    const QString message = error.section('\n', 0, 0).remove(prefixes).simplified();
    // Cut between words, because half an email address could no longer be masked.
    return message.size() > longest ? message.left(std::max<qsizetype>(message.lastIndexOf(' ', longest), 0)) + "…"
                                    : message;
}

QString fateText(const Diagnosis& diagnosis, const ReaderFacts& facts) {
    const StripeEvent& event = *diagnosis.event;
    switch (diagnosis.cause) {
    case Cause::EventMissing:
        return event.created > facts.rules.now - inFlightPeriod
                   ? Tr::tr("Stripe's notice of this (%1) is only minutes old, and has not reached billing yet.")
                         .arg(event.id)
                   : Tr::tr("Stripe's notice of this (%1) never reached billing.").arg(event.id);
    case Cause::EventNotSent:
        return facts.stripe->endpoint->enabled
                   ? Tr::tr("Stripe did not send its notice (%1): billing's endpoint is not subscribed to %2.")
                         .arg(event.id, event.type)
                   : Tr::tr("Stripe's notice (%1) did not reach billing, whose endpoint is disabled at Stripe.")
                         .arg(event.id);
    case Cause::EventUnprocessed:
        return Tr::tr("Billing received Stripe's notice (%1) and never finished handling it.").arg(event.id);
    case Cause::EventFailed:
        return Tr::tr("Billing received Stripe's notice (%1) and failed on it: %2.")
            .arg(event.id, shortErrorText(diagnosis.row->reason));
    case Cause::EventNoEffect:
        return Tr::tr("Billing marked Stripe's notice (%1) as handled, yet changed nothing.").arg(event.id);
    case Cause::UnknownPlan:
        return Tr::tr("Billing ignored Stripe's notice (%1): it had no plan for the price %2.")
            .arg(event.id, event.subscription().value_or(StripeSubscription{}).items.value(0).priceId);
    default:
        return Tr::tr("Billing received Stripe's notice (%1) and ignored it. %2")
            .arg(event.id, ignoreReasonText(diagnosis.row->reason, facts.rules.vocabulary));
    }
}

/// When billing will lock the reader out although Stripe has them paid for longer.
MaybeInstant comingLockout(const Verdict& verdict, const ReaderFacts& facts) {
    // Otherwise the later date is a second subscription's, and the first will renew as usual.
    const auto reachesPaidEnd = [&](const Change& change) { return change.after.period.end == verdict.paidUntil; };
    if (std::ranges::none_of(verdict.comparison.changes, reachesPaidEnd)) {
        return std::nullopt;
    }
    MaybeInstant end;
    for (const SubscriptionRow& row : facts.stored.rows) {
        if (facts.rules.access.grants(row.state, facts.rules.now)) {
            end = std::max(end, MaybeInstant(facts.rules.access.expiry(row.state.period.end).value_or(Instant::max())));
        }
    }
    return end && verdict.paidUntil && *end < *verdict.paidUntil - 24h ? end : std::nullopt;
}

} // namespace

QString causeText(const QString& code) {
    const QHash<QString, QString> texts = {
        {"healthy", Tr::tr("Healthy")},
        {"never_subscribed", Tr::tr("Never subscribed")},
        {"subscription_ended", Tr::tr("Subscription ended")},
        {"payment_failed", Tr::tr("Payment failed")},
        {"event_missing", Tr::tr("Event never arrived")},
        {"event_unprocessed", Tr::tr("Event never finished")},
        {"event_not_sent", Tr::tr("Event not sent")},
        {"event_failed", Tr::tr("Event failed")},
        {"event_ignored", Tr::tr("Event ignored")},
        {"event_no_effect", Tr::tr("Event had no effect")},
        {"out_of_order", Tr::tr("Events out of order")},
        {"changed_outside_billing", Tr::tr("Changed outside billing")},
        {"drift", Tr::tr("No evidence left")},
        {"unknown_plan", Tr::tr("Price without a plan")},
        {"unlinked_customer", Tr::tr("Paid under another customer")},
        {"needs_decision", Tr::tr("Needs a decision")},
        {"unverified", Tr::tr("Not verified")},
    };
    return texts.value(code, statusText(code));
}

QString headlineOf(const Verdict& verdict, const ReaderFacts& facts) {
    const QString access = verdict.hasAccess ? Tr::tr("Has access") : Tr::tr("No access");
    switch (verdict.cause) {
    case Cause::Unverified: return Tr::tr("%1 in billing, not verified with Stripe").arg(access);
    case Cause::Healthy:
        if (!verdict.paidUntil && std::ranges::count(verdict.flags, QString("payment_retrying"), &Flag::code) > 0) {
            return Tr::tr("Has access, while a payment is overdue");
        }
        return verdict.paidUntil ? Tr::tr("Has access, paid until %1").arg(dayText(*verdict.paidUntil)) : access;
    case Cause::NeverSubscribed: return Tr::tr("No access: no subscription found");
    case Cause::SubscriptionEnded:
        return verdict.endedAt ? Tr::tr("No access: the subscription ended on %1").arg(dayText(*verdict.endedAt))
                               : Tr::tr("No access: the subscription is not running");
    case Cause::PaymentFailed: return Tr::tr("No access: the payment failed");
    case Cause::UnlinkedCustomer: return Tr::tr("No access, but another Stripe customer may be this reader");
    default: break;
    }
    if (const MaybeInstant lockout = comingLockout(verdict, facts)) {
        return Tr::tr("Has access only until %1, but paid until %2")
            .arg(dayText(*lockout), dayText(*verdict.paidUntil));
    }
    if (verdict.hasAccess == verdict.shouldHaveAccess || facts.unlinkedPayer()) {
        return Tr::tr("%1, but billing and Stripe differ").arg(access);
    }
    if (verdict.hasAccess) {
        return facts.stripe->vanished.isEmpty() ? Tr::tr("Has access, but no longer pays")
                                                : Tr::tr("Has access through a subscription that Stripe does not know");
    }
    return verdict.paidUntil ? Tr::tr("No access, but paid until %1").arg(dayText(*verdict.paidUntil))
                             : Tr::tr("No access, but should have it");
}

QString adviceOf(const Verdict& verdict) {
    switch (verdict.nextStep) {
    case NextStep::None:
        return verdict.cause == Cause::Healthy
                   ? Tr::tr("If the reader still cannot get in, ask which address they sign in with.")
                   : Tr::tr("There is nothing to repair. If the reader has a recent receipt, search for an id on it.");
    case NextStep::UpdatePayment:
        return verdict.endedAt ? Tr::tr("Ask the reader to subscribe again with a working payment method.")
                               : Tr::tr("Ask the reader to update their payment method.");
    case NextStep::Resend: return Tr::tr("A resend from Stripe should mend this, and so would reconciling the reader.");
    case NextStep::Reconcile: return Tr::tr("Reconciling the reader brings billing in line with Stripe.");
    case NextStep::AddPlan:
        return Tr::tr("An engineer has to add a plan for that price in billing, and then reconcile the reader.");
    case NextStep::LinkCustomer:
        return Tr::tr("If that is the same person, an engineer can link the customer and then reconcile the reader.");
    case NextStep::Escalate: return Tr::tr("No repair is safe until someone has decided what should hold: escalate.");
    case NextStep::Retry: break;
    }
    return Tr::tr("Check again, and if it stays like this, escalate.");
}

QString differenceText(const Change& change, const Diagnosis& diagnosis, const ReaderFacts& facts) {
    const Catalogue& catalogue = facts.rules.catalogue;
    const QString sides = bothSidesText(change, catalogue);
    switch (diagnosis.cause) {
    case Cause::Drift:
        return sides + ' ' +
               (facts.stripe->eventSearchCut
                    ? Tr::tr("The reason is not known.")
                    : Tr::tr("No event that explains it was found; Stripe keeps events for only 30 days."));
    case Cause::ChangedOutsideBilling:
        return sides + ' ' +
               Tr::tr("No event or repair accounts for that, so someone may have changed it by hand, and perhaps on "
                      "purpose.");
    case Cause::OutOfOrder:
        return sides + ' ' +
               Tr::tr("Stripe's notices arrived out of order, and billing applied an older one (%1) last.")
                   .arg(diagnosis.event->id);
    default: break;
    }
    const StripeEvent& event = *diagnosis.event;
    if (event.payload.isEmpty() || !event.created) {
        return sides + ' ' + fateText(diagnosis, facts);
    }
    return Tr::tr("On %1: %2. %3")
        .arg(dayText(*event.created), eventText(event, catalogue, Zone::Local), fateText(diagnosis, facts));
}

QString endingText(const StripeSubscription& subscription, const Rules& rules) {
    const QString name = Tr::tr("%1 (%2)").arg(rules.catalogue.planName(subscription), subscription.id);
    if (subscription.status.startsWith(u"incomplete")) {
        return Tr::tr("The first payment for %1 has not gone through, so it never started.").arg(name);
    }
    if (subscription.hasEnded()) {
        const MaybeInstant end = subscription.endedAt ? subscription.endedAt : subscription.canceledAt;
        const QHash<QString, QString> reasons = {
            {"payment_failed", Tr::tr("Stripe could not collect the payment.")},
            {"payment_disputed", Tr::tr("A payment was disputed.")},
            {"cancellation_requested", Tr::tr("It was canceled on request, by the reader or by staff.")}};
        const QString ended =
            end ? Tr::tr("%1 ended on %2.").arg(name, dayText(*end)) : Tr::tr("%1 has ended.").arg(name);
        return (ended + ' ' + reasons.value(subscription.cancellationReason)).trimmed();
    }
    if (const MaybeInstant end = rules.catalogue.periodOf(subscription).end;
        end && rules.access.statuses.contains(subscription.status)) {
        return Tr::tr("The period of %1 ran out on %2, and Stripe has not renewed it.").arg(name, dayText(*end));
    }
    return Tr::tr("%1 is %2 at Stripe, which gives no access.").arg(name, statusText(subscription.status));
}

QString unlinkedText(const UnlinkedCustomer& customer, const Rules& rules) {
    const auto paying =
        std::ranges::find_if(customer.subscriptions, [&](const auto& each) { return stripeGrants(each, rules); });
    return (customer.sameEmail
                ? Tr::tr("Another Stripe customer with this email address, %1, has %2 (%3). Billing does not know that "
                         "customer.")
                : Tr::tr("The Stripe customer %1, who paid for this reader before, has %2 (%3). Nothing ties that "
                         "subscription to this reader."))
        .arg(customer.customerId, rules.catalogue.planName(*paying), paying->id);
}

} // namespace readerdesk
