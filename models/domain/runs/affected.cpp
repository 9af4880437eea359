#include "models/domain/runs/affected.h"

#include "models/domain/pipeline/lockout.h"
#include "models/domain/repair/courtesy.h"

#include <algorithm>

namespace readerdesk {
namespace {

QString causeOfHarm(const QString& subscriptionId, const Comparison& comparison) {
    const auto change = std::ranges::find(comparison.changes, subscriptionId, &Change::subscriptionId);
    if (change != comparison.changes.end()) {
        return change->cause;
    }
    const auto hold = std::ranges::find(comparison.held, subscriptionId, &Hold::subscriptionId);
    if (hold == comparison.held.end()) {
        return {};
    }
    return hold->change && hold->reason() != HoldReason::NeedsDecision ? hold->change->cause : codeOf(hold->reason());
}

/// When a row stopped giving access, as far as it tells.
MaybeInstant accessEndedAt(const SubscriptionRow& row, const Rules& rules) {
    const MaybeInstant expiry = rules.access.expiry(row.state.period.end);
    if (rules.access.statuses.contains(row.state.status) && expiry <= rules.now) {
        return expiry;
    }
    return row.updatedAt;
}

MaybeInstant lockedOutSince(const StripeSubscription& paid, const Sides& sides, const Rules& rules) {
    MaybeInstant since = paid.created;
    for (const SubscriptionRow& row : sides.rows) {
        since = std::max(since, accessEndedAt(row, rules));
    }
    return since;
}

/// Whether Stripe will go on giving access after the site's has ended at `lapse`.
bool outlasts(const StripeSubscription& subscription, Instant lapse, const Rules& rules) {
    const MaybeInstant paidUntil = rules.access.expiry(rules.catalogue.periodOf(subscription).end);
    // The site ignores every event of a price without a plan, and so will ignore the renewal.
    const bool renewsUnseen = rules.vocabulary.traits.needsPlan && !rules.catalogue.plannedItem(subscription) &&
                              !subscription.cancelAtPeriodEnd && !subscription.cancelAt;
    return stripeGrants(subscription, rules) && (paidUntil > lapse || renewsUnseen);
}

std::optional<AffectedReader> standingHarm(const Sides& sides, const Comparison& comparison, const Rules& rules) {
    const auto through = [&](Harm harm, const StripeSubscription& subscription, MaybeInstant since) {
        return AffectedReader{sides.hasReader() ? sides.reader : Reader{.customerId = subscription.customerId},
                              harm,
                              subscription.id,
                              rules.catalogue.planName(subscription),
                              causeOfHarm(subscription.id, comparison),
                              since};
    };
    QList<SubscriptionRow> granting = sides.rows;
    granting.removeIf([&](const SubscriptionRow& row) { return !rules.access.grants(row, rules.now); });
    // A stranger who pays for something that is no plan of the site's is not a reader.
    const auto paid = std::ranges::find_if(sides.subscriptions, [&](const StripeSubscription& each) {
        return stripeGrants(each, rules) && (sides.hasReader() || rules.catalogue.plannedItem(each));
    });
    if (paid != sides.subscriptions.end() && sides.isBlocked()) {
        return std::nullopt;
    }
    if (isLockedOut(paid != sides.subscriptions.end(), sides.rows, rules)) {
        return through(Harm::LockedOut, *paid, lockedOutSince(*paid, sides, rules));
    }
    if (granting.isEmpty()) {
        return std::nullopt;
    }
    if (paid != sides.subscriptions.end()) {
        Instant lapse = rules.now;
        for (const SubscriptionRow& row : std::as_const(granting)) {
            lapse = std::max(lapse, rules.access.expiry(row.state.period.end).value_or(Instant::max()));
        }
        const auto lasting =
            std::ranges::find_if(sides.subscriptions, [&](const auto& each) { return outlasts(each, lapse, rules); });
        return lapse > rules.now + riskHorizon || lasting == sides.subscriptions.end()
                   ? std::nullopt
                   : std::optional(through(Harm::AtRisk, *lasting, lapse));
    }
    // A subscription that Stripe does not know may be paid in another account, so it proves nothing.
    const QList<Change> changes = comparison.allChanges();
    const auto subscriptionBehind = [&](const SubscriptionRow& row) {
        const bool standsForAll = row.stripeId.isEmpty() && rules.vocabulary.traits.oneRowPerReader;
        return sides.subscription(standsForAll ? changes.value(0).subscriptionId : row.stripeId);
    };
    const auto isUnpaid = [&](const SubscriptionRow& row) {
        const StripeSubscription* subscription = subscriptionBehind(row);
        return subscription && !row.isGift && sides.exemptions.value(subscription->id) <= rules.now;
    };
    if (standingCourtesy(sides.decisions, sides.rows, rules) || !std::ranges::all_of(granting, isUnpaid) ||
        stripeGrantsAny(sides.paidElsewhere, rules) || !sides.misplaced.isEmpty()) {
        return std::nullopt;
    }
    const StripeSubscription& ended = *subscriptionBehind(granting.first());
    return through(Harm::Unpaid, ended, ended.endedAt);
}

} // namespace

Tone AffectedReader::tone() const {
    if (mended) {
        return Tone::Good;
    }
    return harm == Harm::LockedOut ? Tone::Problem : Tone::Warning;
}

std::optional<AffectedReader> harmTo(const Sides& sides, const Comparison& comparison, const Rules& rules,
                                     bool written) {
    std::optional<AffectedReader> before = standingHarm(sides, comparison, rules);
    if (!written) {
        return before;
    }
    Sides afterwards = sides;
    afterwards.rows = rowsAfter(sides.rows, comparison.changes);
    std::optional<AffectedReader> after = standingHarm(afterwards, comparison, rules);
    if (after && comparison.holds(Obstacle::OutcomeUnknown)) {
        after->harm = Harm::Unknown;
    }
    if (before && !after) {
        before->mended = true;
    }
    return after ? after : before;
}

} // namespace readerdesk
