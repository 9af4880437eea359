#include "models/domain/runs/run_plan.h"

#include <algorithm>

namespace readerdesk {
namespace {

qint64 awaitingOthers(const Comparison& comparison) {
    return std::ranges::count_if(comparison.held, [](const Hold& hold) {
        return hold.obstacle == Obstacle::OthersUnread && hold.about.isEmpty() && hold.waitsFor.isEmpty();
    });
}

} // namespace

bool differsAlone(const StripeSubscription& subscription, const QList<SubscriptionRow>& rows, const Owners& owners,
                  const Rules& rules) {
    return compare({.rows = rows, .subscriptions = {subscription}}, rules).differs() ||
           !rivalClaimant(subscription, owners, rules.vocabulary).isEmpty();
}

ReaderId rivalClaimant(const StripeSubscription& subscription, const Owners& owners, const Vocabulary& vocabulary) {
    const ReaderId claimant = owners.claimant(cluesOf(subscription, vocabulary));
    const bool isRival = !subscription.hasEnded() && owners.bySubscription.value(subscription.id, claimant) != claimant;
    return isRival ? claimant : ReaderId();
}

QSet<QString> inFlightOf(const Sides& sides, const QSet<QString>& withEvents, Instant since, Instant now) {
    // An event can be listed a little after its moment, which the subscription itself names at once.
    const auto isFresh = [&](MaybeInstant moment) { return moment >= since && moment <= now + inFlightPeriod; };
    QSet<QString> ids;
    for (const StripeSubscription& each : sides.subscriptions + sides.paidElsewhere) {
        const bool aboutToRenew = !each.hasEnded() && each.period().end >= since && each.period().end <= now;
        if (withEvents.contains(each.id) || aboutToRenew || isFresh(each.created) || isFresh(each.period().start) ||
            isFresh(each.canceledAt) || isFresh(each.endedAt)) {
            ids.insert(each.id);
        }
    }
    return ids;
}

void Toll::add(const Comparison& comparison) {
    for (const Change& change : comparison.changes) {
        if (!change.closesCourtesy()) {
            ++changes;
            revocations += change.revokes() ? 1 : 0;
        }
    }
    changes += awaitingOthers(comparison);
    revocations += awaitingOthers(comparison);
}

std::optional<Brake> Toll::brake(const Brakes& brakes) const {
    if (changes > brakes.maxChanges) {
        return Brake{Obstacle::TooManyChanges, brakes.maxChanges};
    }
    if (revocations > brakes.maxRevocations) {
        return Brake{Obstacle::TooManyRevocations, brakes.maxRevocations};
    }
    return std::nullopt;
}

bool overrulesSite(const Comparison& comparison, const Rules& rules) {
    return std::ranges::any_of(comparison.changes, [&](const Change& change) {
        return change.kind == ChangeKind::Grant && change.before &&
               rules.access.grants(change.before->state, rules.now);
    });
}

bool standsToLose(const Comparison& comparison) {
    return comparison.revokes() || awaitingOthers(comparison) > 0;
}

} // namespace readerdesk
