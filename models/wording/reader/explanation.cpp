#include "models/wording/reader/explanation.h"

#include "models/core/text.h"
#include "models/domain/source/evidence.h"
#include "models/wording/repair/repair_text.h"
#include "models/wording/source/fields.h"
#include "models/wording/timeline/event_text.h"

#include <QRegularExpression>

namespace readerdesk {
namespace {

QString stateSentencePart(const SubscriptionState& state, const Catalogue& catalogue, const Voice& voice) {
    QString text =
        Tr::tr("%1, %2").arg(state.planId.isEmpty() ? Tr::tr("the subscription") : planText(catalogue, state.planId),
                             statusText(state.status));
    if (state.isCanceled() || !state.period.end) {
        return text;
    }
    return (state.cancelAtPeriodEnd ? Tr::tr("%1 and set to end on %2") : Tr::tr("%1 until %2"))
        .arg(text, voice.day(*state.period.end));
}

QString bothSidesText(const Change& change, const ReaderFacts& facts, const Voice& voice) {
    const Catalogue& catalogue = facts.rules.catalogue;
    const bool onlyAccess = change.before && (facts.rules.keepsOnlyAFlag() || change.before->state == change.after);
    if (const StripeSubscription* subscription =
            onlyAccess ? facts.stripe->subscription(change.subscriptionId) : nullptr) {
        return (change.revokes() ? Tr::tr("Stripe has %1 as %2, and the site still gives access.")
                                 : Tr::tr("Stripe has %1 as %2, and the site gives no access."))
            .arg(voice.withId(planText(catalogue, *subscription), subscription->id), statusText(subscription->status));
    }
    const QString theirs = stateSentencePart(change.after, catalogue, voice);
    const QString named = voice.withId(theirs, change.subscriptionId);
    if (!change.before) {
        return Tr::tr("Stripe has %1, and the site has no record of it.").arg(named);
    }
    if (change.before->stripeId.isEmpty() && !facts.rules.vocabulary.traits.oneRowPerReader) {
        return Tr::tr("Stripe has %1, and the site still has it as a checkout that was only begun.").arg(named);
    }
    const QString ours = stateSentencePart(change.before->state, catalogue, voice);
    return ours == theirs
               ? Tr::tr("Stripe and the site differ on the dates of %1.").arg(voice.subscription(change.subscriptionId))
               : Tr::tr("Stripe has %1; the site has %2.").arg(named, ours);
}

/// "deadlock detected" out of "ActiveRecord::Deadlocked: deadlock detected", on one short line.
QString shortErrorText(const QString& error) {
    constexpr int longest = 160;
    static const QRegularExpression prefixes(R"(^([A-Z]\w*(::\w+)*:\s+)+)");
    const QString message = error.section('\n', 0, 0).remove(prefixes).simplified();
    return message.size() > longest ? message.left(std::max<qsizetype>(message.lastIndexOf(' ', longest), 0)) + "…"
                                    : message;
}

QString fateText(const Diagnosis& diagnosis, const ReaderFacts& facts, const Voice& voice) {
    const StripeEvent& event = *diagnosis.event;
    const QString notice = voice.withId(Tr::tr("Stripe's notice"), event.id);
    switch (diagnosis.cause) {
    case Cause::EventMissing:
        return (event.created > facts.rules.now - inFlightPeriod
                    ? Tr::tr("%1 is only minutes old, and has not reached the site yet.")
                : hasFullLog(facts.rules.vocabulary)
                    ? Tr::tr("%1 never reached the site.")
                    : Tr::tr("%1 is undelivered: the site did not get it, or answered with an error."))
            .arg(voice.withId(Tr::tr("Stripe's notice of this"), event.id));
    case Cause::EventNotSent:
        return facts.stripe->endpoint->enabled
                   ? Tr::tr("%1 was not sent: the site's endpoint is not subscribed to %2.").arg(notice, event.type)
                   : Tr::tr("%1 did not reach the site, whose endpoint is disabled at Stripe.").arg(notice);
    case Cause::EventUnprocessed: return Tr::tr("The site received %1 and never finished handling it.").arg(notice);
    case Cause::EventFailed:
        return Tr::tr("The site received %1 and failed on it: %2.").arg(notice, shortErrorText(diagnosis.row->reason));
    case Cause::EventNoEffect:
        if (facts.rules.vocabulary.hasOutbox) {
            return Tr::tr("The site marked %1 as handled, yet changed nothing.").arg(notice);
        }
        return (diagnosis.row ? Tr::tr("The site marked %1 as handled, yet its tables do not show the effect.")
                              : Tr::tr("%1 was delivered, yet the site's tables do not show the effect."))
            .arg(notice);
    case Cause::UnknownPlan:
        return Tr::tr("The site ignored %1: it had no plan for the price %2.")
            .arg(notice, event.subscription().value_or(StripeSubscription{}).items.value(0).priceId);
    default:
        return Tr::tr("The site received %1 and ignored it. %2")
            .arg(notice, ignoreReasonText(diagnosis.row->reason, facts.rules.vocabulary));
    }
}

QString differenceText(const Change& change, const Diagnosis& diagnosis, const ReaderFacts& facts, const Voice& voice) {
    if (change.closesCourtesy()) {
        return change.reasonCode == courtesyEnded
                   ? Tr::tr("The courtesy's time is up, and the next reconciliation ends it.")
                   : Tr::tr("A subscription gives access now, so the next reconciliation replaces the courtesy.");
    }
    const QString sides = bothSidesText(change, facts, voice);
    switch (diagnosis.cause) {
    case Cause::Drift:
        return sides + ' ' +
               (facts.stripe->eventSearchCut || !facts.rules.vocabulary.hasOutbox
                    ? Tr::tr("The reason is not known.")
                    : Tr::tr("No event that explains it was found; Stripe keeps events for only 30 days."));
    case Cause::ChangedOutsideBilling:
        return sides + ' ' +
               Tr::tr("No event or repair accounts for that, so someone may have changed it by hand, and perhaps on "
                      "purpose.");
    case Cause::OutOfOrder:
        return sides + ' ' +
               Tr::tr("Stripe's notices arrived out of order, and the site applied %1 last.")
                   .arg(voice.withId(Tr::tr("an older one"), diagnosis.event->id));
    default: break;
    }
    const StripeEvent& event = *diagnosis.event;
    if (event.payload.isEmpty() || !event.created) {
        return sides + ' ' + fateText(diagnosis, facts, voice);
    }
    return Tr::tr("On %1: %2. %3")
        .arg(voice.day(*event.created), eventText(event, facts.rules.catalogue, voice.zone),
             fateText(diagnosis, facts, voice));
}

/// Why a subscription that gives no access gives none.
QString endingText(const StripeSubscription& subscription, bool saysWho, const Rules& rules, const Voice& voice) {
    const QString name = voice.withId(planText(rules.catalogue, subscription), subscription.id);
    if (subscription.status.startsWith(u"incomplete")) {
        return Tr::tr("The first payment for %1 has not gone through, so it never started.").arg(name);
    }
    if (subscription.hasEnded()) {
        const MaybeInstant end = subscription.endTime();
        const QHash<QString, QString> reasons = {
            {"payment_failed", Tr::tr("Stripe could not collect the payment.")},
            {"payment_disputed", Tr::tr("A payment was disputed.")},
            {"cancellation_requested",
             saysWho ? Tr::tr("Stripe does not say whether the reader, staff or the site canceled it.") : QString()}};
        const QString ended =
            end ? Tr::tr("%1 ended on %2.").arg(name, voice.day(*end)) : Tr::tr("%1 has ended.").arg(name);
        return (ended + ' ' + reasons.value(subscription.cancellationReason)).trimmed();
    }
    if (const MaybeInstant end = rules.catalogue.periodOf(subscription).end;
        end && rules.access.statuses.contains(subscription.status)) {
        return Tr::tr("The period of %1 ran out on %2, and Stripe has not renewed it.").arg(name, voice.day(*end));
    }
    return Tr::tr("%1 is %2 at Stripe, which gives no access.").arg(name, statusText(subscription.status));
}

QString unlinkedText(const UnlinkedCustomer& customer, const Rules& rules, const Voice& voice) {
    const auto paying =
        std::ranges::find_if(customer.subscriptions, [&](const auto& each) { return stripeGrants(each, rules); });
    return Tr::
        tr("The Stripe customer %1 %2, and subscribes to %3. The site does not tie that subscription to this reader.")
            .arg(customer.customerId, labelOf(customer.tie),
                 voice.withId(planText(rules.catalogue, *paying), paying->id));
}

QString agreementText(const Verdict& verdict, const ReaderFacts& facts, const Voice& voice) {
    const StripeSubscription* leading = facts.stripe->subscription(verdict.leadingId);
    if (verdict.byGift) {
        return Tr::tr("The site gives this reader access of its own accord, as a gift does, and no subscription at "
                      "Stripe pays for it.");
    }
    if (verdict.flag(FlagKind::Courtesy) && verdict.shouldHaveAccess == false) {
        return leading ? endingText(*leading, false, facts.rules, voice)
                       : Tr::tr("No subscription at Stripe gives access.");
    }
    if (verdict.cause == Cause::NeedsDecision) {
        return verdict.hasAccess
                   ? Tr::tr("The site's own rule gives access, and no subscription at Stripe does.")
                   : Tr::tr(
                         "Stripe's subscription gives access, and the site's own rule does not. No write would help.");
    }
    if (!leading) {
        return verdict.cause == Cause::NeverSubscribed
                   ? Tr::tr("Neither the site nor Stripe has a subscription for this reader.")
                   : Tr::tr("The site has the subscription as canceled, and Stripe has no other for this reader.");
    }
    if (!verdict.hasAccess) {
        return endingText(*leading, !verdict.note(MoneyNote::Kind::CanceledAfterDecline), facts.rules, voice);
    }
    const QString agree =
        Tr::tr("The site and Stripe agree: %1 is %2.")
            .arg(voice.withId(planText(facts.rules.catalogue, *leading), leading->id), statusText(leading->status));
    const MaybeInstant end = facts.rules.catalogue.periodOf(*leading).end;
    const bool headlineHasIt = verdict.paidUntil && !verdict.pastLockout;
    return end && !headlineHasIt ? agree + ' ' + Tr::tr("Its period runs until %1.").arg(voice.day(*end)) : agree;
}

/// One for each subscription that differs, the one behind the cause first.
QStringList differenceTexts(const Verdict& verdict, const ReaderFacts& facts, const Voice& voice) {
    QStringList texts;
    const auto add = [&](const QString& subscriptionId, const QString& text) {
        texts.insert(subscriptionId == verdict.explainedId ? 0 : texts.size(), text);
    };
    const auto describe = [&](const Change& change) {
        return differenceText(change, verdict.diagnoses.value(change.subscriptionId), facts, voice);
    };
    for (const Change& change : verdict.comparison.changes) {
        add(change.subscriptionId, describe(change));
    }
    for (const Hold& hold : verdict.comparison.held) {
        const bool hasStory =
            hold.change && hold.subscriptionId == verdict.explainedId && hold.obstacle != Obstacle::Disowned;
        add(hold.subscriptionId, (hasStory ? describe(*hold.change) + ' ' : QString()) + holdText(hold, voice));
    }
    return texts;
}

} // namespace

QString explanationOf(const Verdict& verdict, const ReaderFacts& facts, const Voice& voice) {
    QStringList texts = verdict.explainedId.isEmpty() ? QStringList() : differenceTexts(verdict, facts, voice);
    if (const UnlinkedCustomer* paying = facts.unlinkedPayer()) {
        texts.append(unlinkedText(*paying, facts.rules, voice));
    }
    if (texts.isEmpty()) {
        return agreementText(verdict, facts, voice);
    }
    for (qsizetype index = 1; index < texts.size(); ++index) {
        texts[index] = Tr::tr("Also: %1").arg(texts[index]);
    }
    return texts.join(' ');
}

} // namespace readerdesk
