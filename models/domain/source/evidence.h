#pragma once

#include "models/domain/source/vocabulary.h"

// Whether an event reached the site. Only a full log shows that one did not; elsewhere it takes Stripe's word.
namespace readerdesk {

struct Endpoints {
    Endpoint ours;
    std::optional<QList<Endpoint>> others; ///< Nothing if they were not listed, so that any type may be shared

    /// Another enabled endpoint may take this type, so Stripe's count of deliveries to make need not be about ours.
    bool share(const QString& type) const;
};

/// What was seen of one of Stripe's events.
struct EventEvidence {
    QString type;
    Instant created;
    bool hasRow = false;      ///< In the site's log, whatever became of it
    bool pending = false;     ///< Stripe has a delivery to make, to some endpoint
    bool fromIndex = false;   ///< `pending` is as our index kept it, so the delivery may have been made since
    bool lacksEffect = false; ///< The site's rows are seen to lack what it says
};

enum class Arrival {
    Recorded,
    Missing,
    InFlight,
    NotSubscribed,
    Unlogged, ///< The site would keep no row of it, and nothing shows that it was lost
};

constexpr Name nameOf(Arrival value) {
    switch (value) {
    case Arrival::Recorded: return {"recorded"};
    case Arrival::Missing: return {"missing"};
    case Arrival::InFlight: return {"in_flight"};
    case Arrival::NotSubscribed: return {"not_subscribed"};
    case Arrival::Unlogged: return {"unlogged"};
    }
    return {};
}

Arrival arrivalOf(const EventEvidence& event, const Endpoints& endpoints, const Vocabulary& vocabulary, Instant now);

/// Every event leaves a row that this login can read.
bool hasFullLog(const Vocabulary& vocabulary);

/// The types without which the site goes wrong, sorted: a subscription's three, and those for which it emits something.
QStringList neededTypes(const Vocabulary& vocabulary);

} // namespace readerdesk
