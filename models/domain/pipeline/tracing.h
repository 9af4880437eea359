#pragma once

#include "models/domain/pipeline/lockout.h"

namespace readerdesk {

/// What the database says about the readers behind a batch of events.
struct TraceFacts {
    Owners owners;
    QHash<ReaderId, QList<SubscriptionRow>> rowsByReader;
    QHash<QString, Instant> repairedAt;     ///< By Stripe's subscription id: our ledger's latest change
    QHash<QString, Resolution> resolutions; ///< By event id: the latest, unless it was taken back
    Sightings indexed;                      ///< From our index of Stripe's events
};

/// Works out all but the event and its receipt.
void traceToReader(TracedEvent& traced, const TraceFacts& facts, const Sightings& seen, const Rules& rules);

/// An ignored row that costs nothing: for its reason, or because another delivery of it had the effect.
bool isHarmlessIgnore(const Receipt& receipt, const Vocabulary& vocabulary);

} // namespace readerdesk
