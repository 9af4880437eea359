#pragma once

#include "models/domain/pipeline/traced_event.h"

#include <QMultiHash>

// Who is locked out, by what Stripe was last seen to say.
namespace readerdesk {

/// What one event says of one subscription. Ids are hashes, so that a million fit in memory.
struct StatusSighting {
    size_t subscription = 0;
    Instant at = Instant::min(); ///< The earliest possible for a mere hint, such as a paid invoice
    bool opening = false;        ///< The subscription's creation, which comes first within its second
    bool entitles = false;
    bool ourPlan = false; ///< One of its prices has a plan
    uint status = 0;

    /// Nothing if the event does not tell.
    static std::optional<StatusSighting> of(const EventDigest& event, const Rules& rules);
    bool isOf(const QString& subscriptionId) const { return subscription == qHash(subscriptionId); }
    bool hasStatus(const QString& name) const { return status == static_cast<uint>(qHash(name)); }
    bool isNewerThan(const StatusSighting& other) const;
};

/// The latest sighting of each subscription, by customer.
class Sightings {
public:
    void add(const EventDigest& event, const Rules& rules);
    QList<StatusSighting> ofCustomer(const QString& customerId) const { return m_byCustomer.values(qHash(customerId)); }

    Instant wholeUntil = Instant::min(); ///< Stripe made no later event of these subscriptions before this

private:
    QMultiHash<size_t, StatusSighting> m_byCustomer;
};

/// Whether any of these subscriptions, as last seen, has a status that gives access. A row shows Stripe as of its
/// marker. A period that has run out ends nothing here: at Stripe it is renewed, or the status changes.
bool stripeLastEntitled(const QList<SubscriptionRow>& rows, const QList<StatusSighting>& sightings,
                        const AccessRule& rule);

/// The one meaning of "locked out": Stripe as last seen entitles them, and no row of theirs grants access now.
bool isLockedOut(bool stripeEntitles, const QList<SubscriptionRow>& rows, const Rules& rules);

} // namespace readerdesk
