#pragma once

#include "models/domain/repair/comparison.h"

// A model of billing's webhook handler, for saying beforehand what a resend can do.
namespace readerdesk {

struct Prediction {
    bool takesEffect = false;
    QString explanation; ///< What billing should do, as a sentence
};

/// What billing should do on first handling `event`; `rows`, the reader's, are changed as billing would change them.
/// `billingKnowsReader` is false when only our own link ties the event to them.
Prediction predictHandling(const StripeEvent& event, bool billingKnowsReader, QList<SubscriptionRow>& rows,
                           const Rules& rules);

/// The row that billing would store for this subscription: its first item's plan, and the top level's period.
SubscriptionState stateAsBillingReads(const StripeSubscription& subscription, const Catalogue& catalogue);

bool canStillBeResent(const StripeEvent& event, Instant now);

/// Into the order of happening. Within one second billing lets the last arrival win, so that order matters too.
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
