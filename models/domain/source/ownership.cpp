#include "models/domain/source/ownership.h"

namespace readerdesk {

OwnerClues cluesOf(const StripeSubscription& subscription, const Vocabulary& vocabulary) {
    return {subscription.id, vocabulary.readerNamedIn(subscription.metadata), subscription.customerId};
}

OwnerClues cluesOf(const StripeEvent& event, const Vocabulary& vocabulary) {
    return {event.subscriptionId, vocabulary.readerNamedIn(event.object()["metadata"].toObject()), event.customerId};
}

ReaderId Owners::claimant(const OwnerClues& clues) const {
    if (readers.contains(clues.namedReaderId)) {
        return clues.namedReaderId;
    }
    return byCustomer.value(clues.customerId, byLink.value(clues.customerId));
}

const Reader* Owners::ownerOf(const OwnerClues& clues) const {
    const auto found = readers.constFind(bySubscription.value(clues.subscriptionId, claimant(clues)));
    return found == readers.cend() ? nullptr : &*found;
}

} // namespace readerdesk
