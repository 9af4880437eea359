#include "models/domain/reader/verdict.h"

#include "models/domain/reader/flags.h"
#include "models/wording/reader/verdict_text.h"
#include "models/wording/source/fields.h"
#include "models/wording/times.h"

namespace readerdesk {
namespace {

/// The subscription that a ticket is most likely about: one that gives access, else the latest to have run.
const StripeSubscription* leadingSubscription(const ReaderFacts& facts) {
    const auto rank = [&](const StripeSubscription& each) {
        const bool grants = stripeGrants(each, facts.rules);
        const MaybeInstant lastSeen = each.hasEnded() || each.status == u"paused"
                                          ? std::max({each.endedAt, each.period().start, each.created})
                                          : MaybeInstant(Instant::max());
        return std::tuple(grants, grants ? facts.rules.catalogue.periodOf(each).end : lastSeen, each.created);
    };
    const QList<StripeSubscription>& subscriptions = facts.stripe->subscriptions;
    return subscriptions.isEmpty() ? nullptr : &*std::ranges::max_element(subscriptions, {}, rank);
}

QString latestEventOf(const QString& subscriptionId, const QString& type, const ReaderFacts& facts) {
    QList<StripeEvent> events = facts.missingEvents();
    for (const WebhookRow& row : facts.stored.webhooks) {
        events.append(row.event);
    }
    events.removeIf(
        [&](const StripeEvent& each) { return each.subscriptionId != subscriptionId || !each.type.startsWith(type); });
    return events.isEmpty() ? QString() : std::ranges::max_element(events, happenedBefore)->id;
}

void explainAgreement(Verdict& verdict, const ReaderFacts& facts) {
    static const QStringList unpaid = {"past_due", "unpaid", "incomplete", "incomplete_expired"};
    const StripeSubscription* leading = leadingSubscription(facts);
    verdict.nextStep = NextStep::None;
    if (verdict.hasAccess) {
        verdict.cause = Cause::Healthy;
        verdict.tone = Tone::Good;
        verdict.explanation = leading ? Tr::tr("Billing and Stripe agree: %1 (%2) is %3.")
                                            .arg(verdict.planName, leading->id, statusText(leading->status))
                                      : Tr::tr("Billing and Stripe agree.");
        if (const MaybeInstant end = leading ? facts.rules.catalogue.periodOf(*leading).end : std::nullopt;
            end && !verdict.paidUntil) {
            verdict.explanation += ' ' + Tr::tr("Its period runs until %1.").arg(dayText(*end));
        }
        verdict.evidence = {leading ? leading->id : QString()};
    } else if (leading) {
        const bool paymentFailed = unpaid.contains(leading->status) || leading->cancellationReason == u"payment_failed";
        verdict.cause = paymentFailed ? Cause::PaymentFailed : Cause::SubscriptionEnded;
        verdict.nextStep = paymentFailed ? NextStep::UpdatePayment : NextStep::None;
        verdict.tone = paymentFailed ? Tone::Warning : Tone::Neutral;
        verdict.endedAt =
            leading->hasEnded() ? (leading->endedAt ? leading->endedAt : leading->canceledAt) : std::nullopt;
        verdict.explanation = endingText(*leading, facts.rules);
        verdict.evidence = {
            paymentFailed ? latestEventOf(leading->id, "invoice.payment_failed", facts) : QString(),
            latestEventOf(leading->id, leading->hasEnded() ? "customer.subscription.deleted" : "customer.subscription.",
                          facts),
            leading->id};
    } else if (!facts.stored.rows.isEmpty()) {
        verdict.cause = Cause::SubscriptionEnded;
        verdict.explanation = Tr::tr("Billing has the subscription as canceled, and Stripe has no other.");
        const QString id = facts.stored.rows.last().stripeId;
        verdict.evidence = {latestEventOf(id, "customer.subscription.deleted", facts), id};
    } else {
        verdict.cause = Cause::NeverSubscribed;
        verdict.explanation = Tr::tr("Neither billing nor Stripe has a subscription for this reader.");
    }
}

/// The lower, the more a difference has to do with why this reader has or lacks access.
int distanceFromTheQuestion(const QString& subscriptionId, const Verdict& verdict, const ReaderFacts& facts) {
    const SubscriptionRow* row = facts.stored.row(subscriptionId);
    const StripeSubscription* subscription = facts.stripe->subscription(subscriptionId);
    const bool ours = row && facts.rules.access.grants(row->state, facts.rules.now);
    const bool theirs = subscription && stripeGrants(*subscription, facts.rules);
    if (ours == theirs) {
        return 2;
    }
    return ours == verdict.hasAccess ? 0 : 1;
}

void explainHold(Verdict& verdict, const Hold& hold, const ReaderFacts& facts) {
    const bool lacksPlan = hold.reason == HoldReason::UnknownPlan;
    verdict.cause = lacksPlan ? Cause::UnknownPlan : Cause::NeedsDecision;
    verdict.nextStep = lacksPlan ? NextStep::AddPlan : NextStep::Escalate;
    verdict.explanation = hold.message;
    verdict.evidence = {latestEventOf(hold.subscriptionId, "customer.subscription.", facts), hold.subscriptionId};
}

void explainChange(Verdict& verdict, const Change& change, const ReaderFacts& facts) {
    const Diagnosis diagnosis = diagnose(change, facts);
    verdict.cause = diagnosis.cause;
    verdict.explanation = differenceText(change, diagnosis, facts);
    verdict.evidence = diagnosis.evidence + QStringList{change.subscriptionId};
    if (diagnosis.cause == Cause::EventMissing || diagnosis.cause == Cause::EventUnprocessed) {
        verdict.eventsToResend = eventsThatWouldMend(verdict.comparison, facts);
    }
    verdict.nextStep = verdict.eventsToResend.isEmpty() ? NextStep::Reconcile : NextStep::Resend;
    if (diagnosis.cause == Cause::Drift && facts.stripe->eventSearchCut) {
        verdict.caveats.append(Tr::tr("Not all of Stripe's events could be searched. An audit reads them all."));
    }
}

void explainDifference(Verdict& verdict, const ReaderFacts& facts) {
    Comparison& comparison = verdict.comparison;
    const auto distance = [&](const auto& each) {
        return distanceFromTheQuestion(each.subscriptionId, verdict, facts);
    };
    const auto change = std::ranges::min_element(std::as_const(comparison.changes), {}, distance);
    // An ending is held only for the sake of another hold, which is then the one to explain.
    const auto hold = std::ranges::min_element(std::as_const(comparison.held), {}, [&](const Hold& each) {
        const StripeSubscription* subscription = facts.stripe->subscription(each.subscriptionId);
        return std::pair(subscription && subscription->hasEnded(), distance(each));
    });
    QString explained;
    if (comparison.changes.isEmpty() || (!comparison.held.isEmpty() && distance(*hold) < distance(*change))) {
        explainHold(verdict, *hold, facts);
        explained = hold->subscriptionId;
    } else {
        explainChange(verdict, *change, facts);
        explained = change->subscriptionId;
    }
    verdict.tone = !verdict.hasAccess && verdict.shouldHaveAccess == true ? Tone::Problem : Tone::Warning;

    for (Change& each : comparison.changes) {
        const Diagnosis diagnosis = diagnose(each, facts);
        each.cause = codeOf(diagnosis.cause);
        if (each.subscriptionId != explained) {
            verdict.explanation += ' ' + Tr::tr("Also: %1").arg(differenceText(each, diagnosis, facts));
            verdict.evidence += diagnosis.evidence;
        }
    }
    for (const Hold& each : std::as_const(comparison.held)) {
        if (each.subscriptionId != explained) {
            verdict.explanation += ' ' + Tr::tr("Also: %1").arg(each.message);
        }
    }
    if (const UnlinkedCustomer* paying = facts.unlinkedPayer()) {
        verdict.explanation += ' ' + Tr::tr("Also: %1").arg(unlinkedText(*paying, facts.rules));
        verdict.evidence.append(paying->customerId);
    }
    if (const Instant until = facts.stored.exemptUntil.value(explained); until > facts.rules.now) {
        verdict.caveats.append(Tr::tr("An engineer has exempted %1 until %2, so reconciliation takes nothing away.")
                                   .arg(explained, dayText(until)));
    }
}

bool explainUnlinked(Verdict& verdict, const ReaderFacts& facts) {
    const UnlinkedCustomer* paying = facts.unlinkedPayer();
    if (verdict.hasAccess || !paying) {
        return false;
    }
    verdict.cause = Cause::UnlinkedCustomer;
    verdict.nextStep = NextStep::LinkCustomer;
    verdict.tone = Tone::Problem;
    verdict.explanation = unlinkedText(*paying, facts.rules);
    verdict.customerToLink = paying->customerId;
    verdict.evidence = {paying->customerId};
    return true;
}

bool canSupportMend(const Verdict& verdict, const ReaderFacts& facts) {
    const QList<Change> allowed = compare(facts.sides(), facts.rules, holdRevocations).changes;
    if (!verdict.hasAccess && verdict.shouldHaveAccess == true) {
        return facts.rules.access.grantsAny(rowsAfter(facts.stored.rows, allowed), facts.rules.now);
    }
    const bool reconciles = verdict.nextStep == NextStep::Reconcile || verdict.nextStep == NextStep::Resend;
    return reconciles && allowed.size() == verdict.comparison.changes.size();
}

void judgeAgainstStripe(Verdict& verdict, const ReaderFacts& facts) {
    verdict.comparison = compare(facts.sides(), facts.rules);
    verdict.shouldHaveAccess = stripeGrantsAny(facts.stripe->subscriptions, facts.rules);
    verdict.caveats += facts.stripe->gaps;
    if (const StripeSubscription* leading = leadingSubscription(facts)) {
        verdict.planName = facts.rules.catalogue.planName(*leading);
        if (leading->status == u"active" && !leading->collectionPaused && stripeGrants(*leading, facts.rules)) {
            verdict.paidUntil = facts.rules.catalogue.periodOf(*leading).end;
        }
    }
    if (explainUnlinked(verdict, facts)) {
        return;
    }
    if (verdict.comparison.differs()) {
        explainDifference(verdict, facts);
        verdict.supportCanMend = canSupportMend(verdict, facts);
    } else {
        explainAgreement(verdict, facts);
    }
}

} // namespace

QString Verdict::summary() const {
    QStringList sentences = QStringList{headline + '.', explanation, advice} + caveats;
    sentences.removeAll(QString());
    return sentences.join(' ');
}

Verdict judge(const ReaderFacts& facts) {
    const StoredFacts& stored = facts.stored;
    Verdict verdict;
    verdict.hasAccess = facts.rules.access.grantsAny(stored.rows, facts.rules.now);
    if (!stored.rows.isEmpty()) {
        const auto rank = [](const SubscriptionRow& row) { return std::pair(!row.state.isCanceled(), row.marker); };
        verdict.planName =
            facts.rules.catalogue.planName(std::ranges::max_element(stored.rows, {}, rank)->state.planId);
    }
    if (facts.stripe) {
        judgeAgainstStripe(verdict, facts);
    } else if (!facts.unverifiedBecause.isEmpty()) {
        verdict.tone = Tone::Warning;
        verdict.explanation = facts.unverifiedBecause;
    }
    if (stored.ledgerHidden) {
        verdict.caveats.append(
            Tr::tr("This login cannot read Readerdesk's ledger, so repairs and links are not seen."));
    }
    if (stored.historyCut) {
        verdict.caveats.append(Tr::tr("Only this reader's newest events are shown."));
    }
    verdict.evidence.removeAll(QString());
    verdict.evidence.removeDuplicates();
    verdict.flags = flagsOf(facts);
    verdict.headline = headlineOf(verdict, facts);
    verdict.advice = verdict.explanation.isEmpty() ? QString() : adviceOf(verdict);
    return verdict;
}

} // namespace readerdesk
