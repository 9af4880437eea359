#include "models/domain/runs/run_plan.h"

#include "models/domain/repair/policy.h"
#include "models/wording/source/fields.h"

namespace readerdesk {
namespace {

Comparison heldForUnknownCustomer(const Sides& sides) {
    Comparison comparison{.checked = static_cast<int>(sides.subscriptions.size())};
    for (const StripeSubscription& subscription : sides.subscriptions) {
        comparison.held.append({subscription.id, HoldReason::UnknownCustomer,
                                Tr::tr("%1 is %2 at Stripe under the customer %3, who is none of billing's readers. "
                                       "If you know the reader, link that customer to them.")
                                    .arg(subscription.id, statusText(subscription.status), subscription.customerId)});
    }
    return comparison;
}

} // namespace

const StripeSubscription* Difference::subscription(const QString& id) const {
    const auto found = std::ranges::find(sides.subscriptions, id, &StripeSubscription::id);
    return found == sides.subscriptions.end() ? nullptr : &*found;
}

bool differsAlone(const StripeSubscription& subscription, const SubscriptionRow* row, const Owners& owners,
                  const Rules& rules) {
    Sides sides{.subscriptions = {subscription}};
    if (row) {
        sides.rows.append(*row);
    }
    return compare(sides, rules).differs() || !rivalClaimant(subscription, owners, rules.vocabulary).isEmpty();
}

ReaderId rivalClaimant(const StripeSubscription& subscription, const Owners& owners, const Vocabulary& vocabulary) {
    const ReaderId claimant = owners.claimant(cluesOf(subscription, vocabulary));
    const bool isRival = !subscription.hasEnded() && owners.bySubscription.value(subscription.id, claimant) != claimant;
    return isRival ? claimant : ReaderId();
}

bool isInFlight(const Difference& difference, const QSet<QString>& withEvents, Instant since, Instant now) {
    // An event can be listed a little after its moment, which the subscription itself names at once.
    const auto isFresh = [&](MaybeInstant moment) { return moment >= since && moment <= now + inFlightPeriod; };
    const auto justChanged = [&](const StripeSubscription& each) {
        return withEvents.contains(each.id) || isFresh(each.created) || isFresh(each.period().start) ||
               isFresh(each.canceledAt) || isFresh(each.endedAt);
    };
    return std::ranges::any_of(difference.sides.subscriptions, justChanged) ||
           std::ranges::any_of(difference.sides.rows,
                               [&](const SubscriptionRow& row) { return withEvents.contains(row.stripeId); });
}

Comparison compareInRun(const Difference& difference, const Rules& rules, const Exemptions& exemptions,
                        const Policy& further) {
    if (!difference.hasReader()) {
        Comparison comparison = heldForUnknownCustomer(difference.sides);
        comparison.held += difference.unread;
        return comparison;
    }
    const Policy asForOneReader = oneReaderPolicy({.rules = rules, .stored = {.exemptUntil = exemptions}}, true);
    Comparison comparison = compare(difference.sides, rules, [&](const Change& change) -> std::optional<Hold> {
        if (change.revivesCanceledRow()) {
            return holdBack(change, HoldReason::NeedsDecision,
                            Tr::tr("Billing has %1 as canceled while it runs at Stripe. Staff may have canceled it on "
                                   "purpose, so only a person may make it live again.")
                                .arg(change.subscriptionId));
        }
        if (difference.moved.contains(change.subscriptionId)) {
            return heldAsMoved({.changes = {change}}).held.first();
        }
        const std::optional<Hold> objection = asForOneReader(change);
        return objection || !further ? objection : further(change);
    });
    comparison.held += difference.unread;
    return comparison;
}

Policy brakePolicy(const QList<Difference>& differences, const Brakes& brakes) {
    qint64 changes = 0;
    qint64 revocations = 0;
    for (const Difference& each : differences) {
        changes += each.comparison.changes.size();
        revocations += std::ranges::count(each.comparison.changes, ChangeKind::Revoke, &Change::kind);
    }
    if (changes > brakes.maxChanges) {
        const QString message =
            counted(changes, Tr::tr("The run found %1 change, over its limit of %2, and made none."),
                    Tr::tr("The run found %1 changes, over its limit of %2, and made none."))
                .arg(brakes.maxChanges);
        return [message](const Change& change) { return holdBack(change, HoldReason::TooManyChanges, message); };
    }
    if (revocations > brakes.maxRevocations) {
        const QString message =
            counted(revocations, Tr::tr("The run found %1 revocation, over its limit of %2, and made none."),
                    Tr::tr("The run found %1 revocations, over its limit of %2, and made none of them."))
                .arg(brakes.maxRevocations);
        return [message](const Change& change) {
            return change.kind == ChangeKind::Revoke
                       ? std::optional(holdBack(change, HoldReason::TooManyRevocations, message))
                       : std::nullopt;
        };
    }
    return {};
}

} // namespace readerdesk
