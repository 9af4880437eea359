#pragma once

#include "models/domain/repair/sides.h"

#include <algorithm>
#include <functional>

// A model of the site's webhook handler, for saying beforehand what a resend can do.
namespace readerdesk {

enum class Handling {
    WritesRow,
    EmitsOnly, ///< A payment, which changes no access
    Fails,     ///< On a status that it cannot store
    // It ignores the event, because…
    UnhandledType,
    Restated,
    RowCanceled,
    Stale,
    UnknownCustomer,
    NoRow,
    UnknownPlan,
    NoChange,
    PlanTaken,
};

struct Prediction {
    Handling handling = Handling::NoChange;
    QString outboxType;        ///< What it should emit
    SubscriptionState written; ///< For WritesRow

    bool takesEffect() const { return handling == Handling::WritesRow || handling == Handling::EmitsOnly; }
};

/// What the site should do on first handling `event`, sent to `endpoint`, while the reader has these rows.
Prediction predictHandling(const StripeEvent& event, const Endpoint& endpoint, const Sides& sides, const Rules& rules);

/// The row that the site would store for this payload: its first item's plan, and the top level's period.
SubscriptionState stateAsSiteReads(const StripeSubscription& subscription, const Catalogue& catalogue);

bool canStillBeResent(const StripeEvent& event, Instant now);

/// Into the order of happening. Within one second the site lets the last arrival win, so that order matters too.
template <typename Item, typename EventOf>
void sortForReplay(QList<Item>& items, EventOf eventOf) {
    std::ranges::stable_sort(items, happenedBefore, eventOf);
    for (auto item = items.begin(); item != items.end(); ++item) {
        const StripeEvent event = std::invoke(eventOf, *item);
        const auto tied = std::ranges::lower_bound(items.begin(), item, event, happenedBefore, eventOf);
        const auto successor = std::find_if(
            tied, item, [&](const Item& other) { return directlyPrecedes(event, std::invoke(eventOf, other)); });
        std::rotate(successor, item, item + 1);
    }
}

} // namespace readerdesk
