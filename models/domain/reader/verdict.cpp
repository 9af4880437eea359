#include "models/domain/reader/verdict.h"

#include "models/domain/repair/resend_plan.h"

namespace readerdesk {
namespace {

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
    const StripeSubscription* leading = leadingSubscription(facts.stripe->subscriptions, facts.rules);
    verdict.nextStep = NextStep::None;
    if (verdict.hasAccess) {
        verdict.cause = Cause::Healthy;
        verdict.tone = Tone::Good;
        verdict.evidence = {leading ? leading->id : QString()};
    } else if (leading) {
        const bool paymentFailed = unpaid.contains(leading->status) || leading->cancellationReason == u"payment_failed";
        verdict.cause = paymentFailed ? Cause::PaymentFailed : Cause::SubscriptionEnded;
        verdict.nextStep = paymentFailed ? NextStep::UpdatePayment : NextStep::None;
        verdict.tone = paymentFailed ? Tone::Warning : Tone::Neutral;
        verdict.evidence = {
            paymentFailed ? latestEventOf(leading->id, "invoice.payment_failed", facts) : QString(),
            latestEventOf(leading->id, leading->hasEnded() ? "customer.subscription.deleted" : "customer.subscription.",
                          facts),
            leading->id};
    } else if (!facts.stored.rows.isEmpty()) {
        verdict.cause = Cause::SubscriptionEnded;
        const QString id = facts.stored.rows.last().stripeId;
        verdict.evidence = {latestEventOf(id, "customer.subscription.deleted", facts), id};
    } else {
        verdict.cause = Cause::NeverSubscribed;
    }
}

/// The lower, the more a difference has to do with why this reader has or lacks access.
int distanceFromTheQuestion(const QString& subscriptionId, const Verdict& verdict, const ReaderFacts& facts) {
    const SubscriptionRow* row = facts.stored.row(subscriptionId);
    const StripeSubscription* subscription = facts.stripe->subscription(subscriptionId);
    const bool ours = row && facts.rules.access.grants(*row, facts.rules.now);
    const bool theirs = subscription && stripeGrants(*subscription, facts.rules);
    if (ours == theirs) {
        return 2;
    }
    return ours == verdict.hasAccess ? 0 : 1;
}

/// The events whose resending would leave nothing to repair, oldest first. Empty where a resend cannot.
QStringList eventsThatWouldMend(const Sides& sides, const Comparison& comparison, const ReaderFacts& facts) {
    QList<ResendItem> items;
    const auto consider = [&](const StripeEvent& event, const std::optional<WebhookRow>& row) {
        if (event.subscription() &&
            std::ranges::count(comparison.changes, event.subscriptionId, &Change::subscriptionId) > 0) {
            items.append({event, true, row, sides.reader});
        }
    };
    for (const StripeEvent& event : facts.missingEvents()) {
        consider(event, std::nullopt);
    }
    for (const WebhookRow& row : facts.stored.webhooks) {
        if (row.outcome == Outcome::Unprocessed) {
            consider(row.event, row);
        }
    }
    const Endpoint unseen{
        .enabled = true, .enabledEvents = {"*"}, .livemode = items.value(0).event.livemode.value_or(false)};
    assessResends(
        items,
        {facts.rules, facts.stripe->endpoint.value_or(unseen), {{sides.reader.id, sides}}, {.overrulesStaff = false}});

    Sides after = sides;
    QStringList ids;
    for (const ResendItem& item : std::as_const(items)) {
        if (item.prospect() == Prospect::ShouldWork) {
            ids.append(item.event.id);
            after.rows = rowsAfter(after.rows, {*item.expectedWrite()});
        }
    }
    return decide(after, facts.rules).changes.isEmpty() ? ids : QStringList();
}

void explainChange(Verdict& verdict, const Sides& sides, const ReaderFacts& facts) {
    const Diagnosis diagnosis = verdict.diagnoses.value(verdict.explainedId);
    verdict.cause = diagnosis.cause;
    verdict.evidence = diagnosis.evidence + QStringList{verdict.explainedId};
    if (diagnosis.cause == Cause::EventMissing || diagnosis.cause == Cause::EventUnprocessed) {
        verdict.eventsToResend = eventsThatWouldMend(sides, verdict.comparison, facts);
    }
    verdict.nextStep = verdict.eventsToResend.isEmpty() ? NextStep::Reconcile : NextStep::Resend;
}

void pointAtUnlinked(Verdict& verdict, const QString& customerId) {
    verdict.cause = Cause::UnlinkedCustomer;
    verdict.nextStep = NextStep::LinkCustomer;
    verdict.customerToLink = customerId;
    verdict.evidence.prepend(customerId);
}

void explainHold(Verdict& verdict, const Hold& hold, const ReaderFacts& facts) {
    verdict.cause = Cause::NeedsDecision;
    verdict.nextStep = NextStep::Escalate;
    verdict.evidence = {latestEventOf(hold.subscriptionId, "customer.subscription.", facts), hold.subscriptionId};
    const auto keepCause = [&](NextStep step) {
        const Diagnosis diagnosis = verdict.diagnoses.value(hold.subscriptionId);
        verdict.cause = diagnosis.cause;
        verdict.nextStep = step;
        verdict.evidence = diagnosis.evidence + QStringList{hold.subscriptionId};
    };
    if (hold.obstacle == Obstacle::PriceWithoutPlan) {
        verdict.cause = Cause::UnknownPlan;
        verdict.nextStep = NextStep::AddPlan;
    } else if (hold.obstacle == Obstacle::PaysElsewhere) {
        pointAtUnlinked(verdict, hold.about);
    } else if (hold.obstacle == Obstacle::Exempt && !verdict.isLockedOut()) {
        keepCause(NextStep::None);
    } else if (hold.obstacle == Obstacle::OthersUnread) {
        // With no trouble to name there were too many customers for a look-up, and a reconciliation reads them all.
        keepCause(hold.about.isEmpty() ? NextStep::Reconcile : NextStep::Retry);
    }
}

void explainDifference(Verdict& verdict, const Sides& sides, const ReaderFacts& facts) {
    const Comparison& comparison = verdict.comparison;
    const auto distance = [&](const auto& each) {
        return distanceFromTheQuestion(each.subscriptionId, verdict, facts);
    };
    const auto change = std::ranges::min_element(comparison.changes, {}, distance);
    // What is held only for the sake of another hold is explained by that one.
    const auto hold = std::ranges::min_element(comparison.held, {}, [&](const Hold& each) {
        return std::pair(each.obstacle == Obstacle::PaysUnderHeld || !each.waitsFor.isEmpty(), distance(each));
    });
    if (comparison.changes.isEmpty() || (!comparison.held.isEmpty() && distance(*hold) < distance(*change))) {
        verdict.explainedId = hold->subscriptionId;
        explainHold(verdict, *hold, facts);
    } else {
        verdict.explainedId = change->subscriptionId;
        explainChange(verdict, sides, facts);
    }
    verdict.tone = verdict.isLockedOut() ? Tone::Problem : Tone::Warning;
    for (const Change& each : comparison.changes) {
        verdict.evidence += verdict.diagnoses.value(each.subscriptionId).evidence;
    }
    if (const UnlinkedCustomer* paying = facts.unlinkedPayer()) {
        verdict.evidence.append(paying->customerId);
    }
}

bool canSupportMend(const Verdict& verdict, const Sides& sides, const Rules& rules) {
    const QList<Change> allowed = decide(sides, rules, {.engineer = false}).changes;
    if (verdict.isLockedOut()) {
        return rules.access.grantsAny(rowsAfter(sides.rows, allowed), rules.now);
    }
    const bool reconciles = verdict.nextStep == NextStep::Reconcile || verdict.nextStep == NextStep::Resend;
    return reconciles && !allowed.isEmpty() && allowed.size() == verdict.comparison.changes.size();
}

MaybeInstant comingLockout(const Verdict& verdict, const ReaderFacts& facts) {
    // Otherwise the later date is a second subscription's, and the first will renew as usual.
    const auto reachesItsEnd = [&](const Change& change) { return change.after.period.end == verdict.runsUntil; };
    if (!verdict.runsUntil || std::ranges::none_of(verdict.comparison.changes, reachesItsEnd)) {
        return std::nullopt;
    }
    MaybeInstant end;
    for (const SubscriptionRow& row : facts.stored.rows) {
        if (facts.rules.access.grants(row, facts.rules.now)) {
            end = std::max(end, MaybeInstant(facts.rules.access.expiry(row.state.period.end).value_or(Instant::max())));
        }
    }
    return end && *end < *verdict.runsUntil - 24h ? end : std::nullopt;
}

void judgeAgainstStripe(Verdict& verdict, const ReaderFacts& facts) {
    const Sides sides = facts.sides();
    verdict.comparison = decide(sides, facts.rules);
    verdict.shouldHaveAccess = stripeGrantsAny(sides.subscriptions, facts.rules);
    for (const Change& change : verdict.comparison.allChanges()) {
        verdict.diagnoses.insert(change.subscriptionId, diagnose(change, facts));
    }
    if (const StripeSubscription* leading = leadingSubscription(facts.stripe->subscriptions, facts.rules)) {
        verdict.leadingId = leading->id;
        verdict.planName = facts.rules.catalogue.planName(*leading);
        verdict.endedAt = leading->endTime();
        if (leading->status == u"active" && !leading->collectionPaused && stripeGrants(*leading, facts.rules)) {
            verdict.runsUntil = facts.rules.catalogue.periodOf(*leading).end;
        }
    }
    if (const UnlinkedCustomer* paying = facts.unlinkedPayer(); paying && !verdict.hasAccess) {
        pointAtUnlinked(verdict, paying->customerId);
        verdict.tone = Tone::Problem;
    } else if (verdict.comparison.differs()) {
        explainDifference(verdict, sides, facts);
        verdict.supportCanMend = canSupportMend(verdict, sides, facts.rules);
        verdict.lockoutAt = comingLockout(verdict, facts);
    } else {
        explainAgreement(verdict, facts);
    }
}

void weighMoney(Verdict& verdict, const ReaderFacts& facts) {
    const StripeSubscription* leading = facts.stripe->subscription(verdict.leadingId);
    if (const StripeInvoice* invoice = leading ? presentInvoice(*leading, facts.stripe->money) : nullptr) {
        verdict.payment = paymentOf(*invoice, facts.stripe->money, facts.rules.now);
        const MaybeInstant until =
            invoice->period.end ? std::min(invoice->period.end, verdict.runsUntil) : verdict.runsUntil;
        const std::optional<StripeCharge>& charge = verdict.payment->lastCharge;
        const bool givenBack = charge && charge->refunded && charge->amountRefunded >= charge->amount;
        verdict.paidUntil = invoice->isPaid() && !givenBack && until > facts.rules.now ? until : std::nullopt;
    }
    verdict.moneyNotes = moneyNotesOf(leading, verdict.payment, facts);
    const bool owes = (verdict.payment && verdict.payment->isTroubled()) || (leading && leading->status == u"unpaid");
    if ((verdict.tone == Tone::Good && owes) || verdict.note(MoneyNote::Kind::PaidAfterEnd) ||
        verdict.note(MoneyNote::Kind::PaidTimeLeft)) {
        verdict.tone = std::max(verdict.tone, Tone::Warning);
    }
}

} // namespace

const StripeSubscription* leadingSubscription(const QList<StripeSubscription>& subscriptions, const Rules& rules) {
    const auto rank = [&](const StripeSubscription& each) {
        const bool grants = stripeGrants(each, rules);
        const MaybeInstant lastSeen = each.hasEnded() || each.status == u"paused"
                                          ? std::max({each.endedAt, each.period().start, each.created})
                                          : MaybeInstant(Instant::max());
        return std::tuple(grants, grants ? rules.catalogue.periodOf(each).end : lastSeen, each.created);
    };
    return subscriptions.isEmpty() ? nullptr : &*std::ranges::max_element(subscriptions, {}, rank);
}

const MoneyNote* Verdict::note(MoneyNote::Kind kind) const {
    const auto found = std::ranges::find(moneyNotes, kind, &MoneyNote::kind);
    return found == moneyNotes.end() ? nullptr : &*found;
}

QString Verdict::paymentLink() const {
    // Paying an invoice of a subscription that has ended revives nothing.
    if (payment && !endedAt && !payment->link().isEmpty()) {
        return payment->link();
    }
    const MoneyNote* owed = note(MoneyNote::Kind::UpgradeWaits);
    owed = owed || !hasAccess ? owed : note(MoneyNote::Kind::OlderOpen);
    return owed && owed->payment ? owed->payment->link() : QString();
}

Verdict judge(const ReaderFacts& facts, const Timeline& timeline) {
    const StoredFacts& stored = facts.stored;
    Verdict verdict{.hasAccess = facts.rules.access.grantsAny(stored.rows, facts.rules.now), .flags = flagsOf(facts)};
    if (!stored.rows.isEmpty()) {
        const auto rank = [](const SubscriptionRow& row) { return std::pair(!row.state.isCanceled(), row.marker); };
        verdict.planName =
            facts.rules.catalogue.planName(std::ranges::max_element(stored.rows, {}, rank)->state.planId);
    }
    if (facts.stripe) {
        judgeAgainstStripe(verdict, facts);
        weighMoney(verdict, facts);
    } else if (!facts.unverifiedBecause.isEmpty()) {
        verdict.tone = Tone::Warning;
    }
    if (verdict.hasAccess) {
        verdict.pastLockout = pastLockout(timeline, stored);
    } else {
        verdict.endedByUs = endingByUs(timeline);
    }
    verdict.evidence.removeAll(QString());
    verdict.evidence.removeDuplicates();
    return verdict;
}

} // namespace readerdesk
