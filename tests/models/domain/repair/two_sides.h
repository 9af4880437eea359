#pragma once

#include "models/domain/repair/comparison.h"
#include "tests/support/story.h"

// A reader's two sides, written by hand, under Story's rules: it is day 32, and access ends with the period.
namespace readerdesk::testing {

inline const Period runningPeriod{Story::day(30), Story::day(60)};
inline const Period endedPeriod{Story::day(0), Story::day(30)};
inline const QString digital = "plan_1";
inline const QString premium = "plan_2";

inline Rules storyRules() {
    return Story().facts.rules;
}

inline StripeSubscription theirSide(const QString& status, const QStringList& prices = {"price_digital"},
                                    const QString& id = "sub_1", const Period& period = runningPeriod) {
    StripeSubscription subscription{.id = id, .customerId = "cus_1", .status = status};
    for (const QString& price : prices) {
        subscription.items.append({.priceId = price, .period = period});
    }
    return subscription;
}

inline SubscriptionRow ourSide(const QString& status, const QString& plan = digital,
                               const Period& period = runningPeriod, const QString& id = "sub_1") {
    return {.stripeId = id, .state = {status, plan, period}};
}

/// Story's reader, of whom all has been read.
inline Sides sidesOf(const QList<SubscriptionRow>& rows, const QList<StripeSubscription>& subscriptions,
                     const std::function<void(Sides&)>& further = {}) {
    Sides sides{
        .reader = Story().facts.stored.reader, .rows = rows, .subscriptions = subscriptions, .othersRead = true};
    if (further) {
        further(sides);
    }
    return sides;
}

} // namespace readerdesk::testing
