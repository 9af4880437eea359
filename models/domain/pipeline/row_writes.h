#pragma once

#include "models/domain/pipeline/traced_event.h"

namespace readerdesk {

struct Installation;
struct StoredFacts;

/// There is a ledger, and this login cannot tell what was repaired or resolved.
bool isLedgerHidden(const Installation& installation);

/// A recorded write to a subscription's row: the site's, from its outbox, or a repair, from our ledger.
struct RowWrite {
    QString subscriptionId; ///< Stripe's
    Instant at;
    Instant asOf; ///< The time of the event that it applied, or of the repair
    bool repair = false;
    bool madeRow = false;
    QString eventId;
    std::optional<SubscriptionState> before; ///< Only a repair records it
    SubscriptionState after;
};

/// Oldest first.
QList<RowWrite> rowWritesOf(const StoredFacts& stored);

/// The first write that gave the row this event's news: its own, a later event's, or a repair. Null if there is none.
const RowWrite* writeThatCaughtUp(const EventDigest& event, const QList<RowWrite>& writes);

/// The repair that made this event's change in the site's place, so that the site emitted nothing. Null if there is
/// none.
const RowWrite* repairInPlaceOf(const TracedEvent& traced, const QList<RowWrite>& writes, const Vocabulary& vocabulary);

} // namespace readerdesk
