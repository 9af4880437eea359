#pragma once

#include "models/domain/repair/change.h"

#include <algorithm>
#include <functional>

// A model of the site's webhook handler, for saying beforehand what a resend can do.
namespace readerdesk {

enum class Handling {
    WritesRow,
    EmitsOnly,        ///< A payment, which changes no access
    WritesAnotherRow, ///< Having none for the subscription
    Fails,            ///< On a status that it cannot store
    // It ignores the event, because…
    UnhandledType,
    Restated,
    RowCanceled,
    Stale,
    UnknownCustomer,
    NoRow,
    RowExists,
    UnknownPlan,
    NoChange,
    PlanTaken,
};

struct Prediction {
    Handling handling = Handling::NoChange;
    QString outboxType;          ///< What it should emit, where it has an outbox
    std::optional<Change> write; ///< For WritesRow
    bool readsAfresh = false;    ///< It writes what Stripe has now, whatever the payload says
    bool sure = true;            ///< Otherwise it may do less. The guard reckons with all of it

    bool takesEffect() const { return handling == Handling::WritesRow || handling == Handling::EmitsOnly; }
};

/// Whether the site would run an event again that has this row in its log, or none.
bool wouldRun(const std::optional<WebhookRow>& row, const Traits& traits);

/// Whether running it can write to a subscription's row.
bool canWriteRow(const StripeEvent& event, const Vocabulary& vocabulary);

/// What the site should do on running `event`, sent to `endpoint`, while the reader has these rows. A trait that is not
/// known is taken at its most harmful.
Prediction predictHandling(const StripeEvent& event, const Endpoint& endpoint, const Sides& sides, const Rules& rules);

/// What the site would read from this payload: its first item's plan, and the period from where it looks for one.
SubscriptionState stateAsSiteReads(const StripeSubscription& subscription, const Rules& rules);

/// The row holds the news of every event made before this, if that is known.
MaybeInstant absorbedUntil(const SubscriptionRow& row, const Traits& traits);

bool canStillBeResent(const StripeEvent& event, Instant now);

/// Into the order of happening. Within one second the last arrival may win, so that order matters too.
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
