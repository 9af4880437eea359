#pragma once

#include "models/domain/pipeline/lockout.h"

// What has become of a subscription's event, going by the reader's rows and by Stripe's later events.
namespace readerdesk {

/// Also where that is not known.
bool oldPayloadsOverwrite(const Traits& traits);

/// Sets each row's marker to the time up to which it may be taken to show Stripe. Stripe's events are all known
/// before `knownUntil`, and they then tell more than the time of a write that any old payload may have made.
QList<SubscriptionRow> withMarkers(QList<SubscriptionRow> rows, const Traits& traits, Instant knownUntil);

struct SequelFacts {
    QList<SubscriptionRow> rows;     ///< The reader's, from withMarkers()
    QList<StatusSighting> sightings; ///< Of all their subscriptions
    Instant repairedAt = Instant::min();
};

/// TracedEvent says what each means.
struct EventSequel {
    Mend mend = Mend::None;
    bool lacksEffect = false;
    bool resendHarms = false;
};

EventSequel sequelOf(const EventDigest& event, const SequelFacts& facts, const Rules& rules);

} // namespace readerdesk
