#include "models/domain/reader/verdict.h"

#include "models/domain/desk/courtesy_plan.h"
#include "models/domain/reader/mending_events.h"
#include "models/domain/repair/fallback.h"
#include "models/domain/repair/policy.h"

namespace readerdesk {
namespace {

QString latestEventOf(const QString& subscriptionId, const QString& type, const ReaderFacts& facts) {
    QList<StripeEvent> events;
    std::ranges::transform(facts.rowlessEvents(), std::back_inserter(events), &RowlessEvent::event);
    std::ranges::transform(facts.stored.webhooks, std::back_inserter(events), &WebhookRow::event);
    events.removeIf(
        [&](const StripeEvent& each) { return each.subscriptionId != subscriptionId || !each.type.startsWith(type); });
    return events.isEmpty() ? QString() : std::ranges::max_element(events, happenedBefore)->id;
}

void explainAgreement(Verdict& verdict, const ReaderFacts& facts) {
    static const QStringList unpaid = {"past_due", "unpaid", "incomplete", "incomplete_expired"};
    const StripeSubscription* leading = leadingSubscription(facts.stripe->subscriptions, facts.rules);
    const QList<SubscriptionRow>& rows = facts.stored.rows;
    const auto lastRow =
        std::find_if(rows.rbegin(), rows.rend(), [](const SubscriptionRow& row) { return !row.stripeId.isEmpty(); });
    verdict.nextStep = NextStep::None;
    if (verdict.hasAccess != verdict.shouldHaveAccess) {
        // With nothing to repair, access is a gift unless some row that Stripe stands behind gives it too.
        const bool byCourtesy = verdict.flag(FlagKind::Courtesy) != nullptr;
        verdict.byGift =
            verdict.hasAccess && !byCourtesy && std::ranges::none_of(rows, [&](const SubscriptionRow& row) {
                return facts.rules.access.grants(row, facts.rules.now) && !row.isGift && !row.stripeId.isEmpty();
            });
        verdict.cause = Cause::NeedsDecision;
        const bool onPurpose = verdict.byGift || byCourtesy;
        verdict.nextStep = onPurpose ? NextStep::None : NextStep::Escalate;
        verdict.tone = onPurpose ? Tone::Neutral : verdict.hasAccess ? Tone::Warning : Tone::Problem;
        verdict.evidence = {leading ? leading->id : QString()};
    } else if (verdict.hasAccess) {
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
    } else if (lastRow != rows.rend()) {
        verdict.cause = Cause::SubscriptionEnded;
        const QString id = lastRow->stripeId;
        verdict.evidence = {latestEventOf(id, "customer.subscription.deleted", facts), id};
    } else {
        verdict.cause = Cause::NeverSubscribed;
    }
}

/// The lower, the more a difference has to do with why this reader has or lacks access.
int distanceFromTheQuestion(const QString& subscriptionId, const Verdict& verdict, const RowIndex& rows,
                            const CaseFile& file) {
    const ReaderFacts& facts = file.facts();
    const StripeSubscription* subscription = file.subscription(subscriptionId);
    const SubscriptionRow* row = subscription ? rows.of(*subscription) : rows.byStripeId(subscriptionId);
    const bool ours = row && facts.rules.access.grants(*row, facts.rules.now);
    const bool theirs = subscription && stripeGrants(*subscription, facts.rules);
    if (ours == theirs) {
        return 2;
    }
    return ours == verdict.hasAccess ? 0 : 1;
}

void explainChange(Verdict& verdict, const Sides& sides, const CaseFile& file) {
    const Diagnosis diagnosis = verdict.diagnoses.value(verdict.explainedId);
    verdict.cause = diagnosis.cause;
    verdict.writable = std::ranges::all_of(verdict.comparison.changes,
                                           [&](const Change& each) { return hasStatementFor(each, file.rules()); });
    if (!verdict.writable || diagnosis.cause == Cause::EventMissing || diagnosis.cause == Cause::EventUnprocessed ||
        (diagnosis.cause == Cause::EventFailed && file.rules().vocabulary.traits.rerunsFailed)) {
        verdict.eventsToResend = eventsThatWouldMend(verdict.comparison.changes, sides, file);
    }
    verdict.nextStep = verdict.eventsToResend.isEmpty() ? NextStep::Reconcile : NextStep::Resend;
    // The event behind the cause may be too old to send, and then the first that is named should be one that helps.
    const bool leadsAstray = !verdict.eventsToResend.contains(diagnosis.evidence.value(0));
    verdict.evidence =
        (leadsAstray ? verdict.eventsToResend : QStringList()) + diagnosis.evidence + QStringList{verdict.explainedId};
}

void pointAtUnlinked(Verdict& verdict, const QString& customerId, const Rules& rules) {
    verdict.cause = Cause::UnlinkedCustomer;
    verdict.nextStep = rules.ignoresLinks() ? NextStep::Escalate : NextStep::LinkCustomer;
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
    } else if (hold.obstacle == Obstacle::HiddenByNewer) {
        verdict.evidence.append(hold.about);
    } else if (hold.obstacle == Obstacle::PaysElsewhere) {
        pointAtUnlinked(verdict, hold.about, facts.rules);
    } else if (hold.obstacle == Obstacle::Exempt && !verdict.isLockedOut()) {
        keepCause(NextStep::None);
    } else if (hold.obstacle == Obstacle::OthersUnread) {
        // With no trouble to name there were too many customers for a look-up, and a reconciliation reads them all.
        keepCause(hold.about.isEmpty() ? NextStep::Reconcile : NextStep::Retry);
    }
}

void explainDifference(Verdict& verdict, const Sides& sides, const CaseFile& file) {
    const ReaderFacts& facts = file.facts();
    const RowIndex rows(sides.rows, facts.rules);
    const Comparison& comparison = verdict.comparison;
    const auto distance = [&](const auto& each) {
        return distanceFromTheQuestion(each.subscriptionId, verdict, rows, file);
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
        explainChange(verdict, sides, file);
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
    const QList<Change> allowed = decide(sides, rules, {.engineer = false, .byStatement = true}).changes;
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
    const CaseFile file(facts);
    verdict.comparison = decide(sides, facts.rules);
    verdict.shouldHaveAccess = stripeGrantsAny(sides.subscriptions, facts.rules);
    for (const Change& change : verdict.comparison.allChanges()) {
        verdict.diagnoses.insert(change.subscriptionId, diagnose(change, file));
    }
    if (const StripeSubscription* leading = leadingSubscription(facts.stripe->subscriptions, facts.rules)) {
        verdict.leadingId = leading->id;
        verdict.planName = facts.rules.catalogue.planName(*leading);
        verdict.endedAt = leading->endTime();
        if (leading->status == u"active" && !leading->collectionPaused && stripeGrants(*leading, facts.rules)) {
            verdict.runsUntil = facts.rules.catalogue.periodOf(*leading).end;
        }
    }
    if (const UnlinkedCustomer* paying = facts.unlinkedPayer();
        paying && (!verdict.hasAccess || verdict.flag(FlagKind::Courtesy))) {
        pointAtUnlinked(verdict, paying->customerId, facts.rules);
        verdict.tone = verdict.hasAccess ? Tone::Warning : Tone::Problem;
    } else if (verdict.comparison.differs()) {
        explainDifference(verdict, sides, file);
        verdict.supportCanMend = canSupportMend(verdict, sides, facts.rules);
        verdict.lockoutAt = comingLockout(verdict, facts);
    } else {
        explainAgreement(verdict, facts);
    }
    const bool holdsUnpaidAccess =
        verdict.hasAccess && !*verdict.shouldHaveAccess && !verdict.comparison.held.isEmpty();
    if (sides.isBlocked() && !verdict.comparison.revokes() && !holdsUnpaidAccess) {
        verdict.nextStep = NextStep::None;
        verdict.tone = verdict.hasAccess ? Tone::Warning : Tone::Neutral;
    }
    verdict.mayGetCourtesy = !verdict.hasAccess && mayGetCourtesy(facts);
}

void weighMoney(Verdict& verdict, const ReaderFacts& facts) {
    const StripeSubscription* leading = facts.stripe->subscription(verdict.leadingId);
    if (const StripeInvoice* invoice = leading ? presentInvoice(*leading, facts.stripe->money) : nullptr) {
        verdict.payment = paymentOf(*invoice, facts.stripe->money, facts.rules.now);
        const MaybeInstant until =
            invoice->period.end ? std::min(invoice->period.end, verdict.runsUntil) : verdict.runsUntil;
        const std::optional<StripeCharge>& charge = verdict.payment->lastCharge;
        const auto isItsLoss = [&](const StripeReversal& each) {
            return each.chargeId == charge->id && each.status == u"lost";
        };
        const bool givenBack = charge && ((charge->refunded && charge->amountRefunded >= charge->amount) ||
                                          std::ranges::any_of(facts.stripe->money.disputes, isItsLoss));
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

const Flag* Verdict::flag(FlagKind kind) const {
    const auto found = std::ranges::find(flags, kind, &Flag::kind);
    return found == flags.end() ? nullptr : &*found;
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
        verdict.restored = undatedRestoring(timeline);
    } else {
        verdict.endedByUs = endingByUs(timeline);
    }
    verdict.evidence.removeAll(QString());
    verdict.evidence.removeDuplicates();
    return verdict;
}

} // namespace readerdesk
