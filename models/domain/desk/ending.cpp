#include "models/domain/desk/ending.h"

#include <algorithm>

namespace readerdesk {

std::variant<Change, NoEnding> planEnding(const QString& subscriptionId, const Comparison& decided, const Sides& sides,
                                          const Rules& rules) {
    const auto hold = std::ranges::find(decided.held, subscriptionId, &Hold::subscriptionId);
    // An unlink ends what a link gave.
    if (hold == decided.held.end() || hold->obstacle == Obstacle::Disowned ||
        !QList{HoldReason::NeedsDecision, HoldReason::NotFoundAtStripe, HoldReason::Exempt}.contains(hold->reason())) {
        return NoEnding::NotHeld;
    }
    const RowIndex rows(sides.rows, rules);
    const SubscriptionRow* row = rows.whole() ? rows.whole() : rows.byStripeId(subscriptionId);
    if (!row || row->isGift || !rules.access.grants(*row, rules.now)) {
        return NoEnding::NoAccess;
    }
    const StripeSubscription* subscription = sides.subscription(subscriptionId);
    if (rows.whole() ? stripeGrantsAny(sides.subscriptions, rules)
                     : subscription && stripeGrants(*subscription, rules)) {
        return NoEnding::StillPaid;
    }
    if (hold->obstacle == Obstacle::PaysUnderHeld) {
        return NoEnding::PaysUnderAnother;
    }
    if (sides.exemptions.value(subscriptionId) > rules.now) {
        return NoEnding::Exempt;
    }
    if (!rules.writes.update) {
        return NoEnding::NoStatement;
    }
    return endingOf(*row, subscriptionId, subscription, endedByDecision, rules);
}

} // namespace readerdesk
