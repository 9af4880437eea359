#include "models/domain/source/evidence.h"

#include <algorithm>

namespace readerdesk {
namespace {

bool isNeededType(const QString& type, const Vocabulary& vocabulary) {
    return !vocabulary.actedOn.value(type).isEmpty() || StripeEvent{.type = type}.changesSubscription();
}

} // namespace

bool Endpoints::share(const QString& type) const {
    return !others || std::ranges::any_of(
                          *others, [&](const Endpoint& other) { return other.enabled && other.subscribesTo(type); });
}

Arrival arrivalOf(const EventEvidence& event, const Endpoints& endpoints, const Vocabulary& vocabulary, Instant now) {
    if (event.hasRow) {
        return Arrival::Recorded;
    }
    const bool subscribed = endpoints.ours.subscribesTo(event.type);
    if (!subscribed && !isNeededType(event.type, vocabulary)) {
        return Arrival::NotSubscribed;
    }
    const Arrival absent = now - event.created < inFlightPeriod ? Arrival::InFlight : Arrival::Missing;
    if (hasFullLog(vocabulary)) {
        return absent;
    }
    if (event.pending && subscribed && !event.fromIndex && !endpoints.share(event.type)) {
        return absent;
    }
    // Stripe counts no delivery for an endpoint that is off or lacks the type, but those settings may be newer.
    const bool mayBeUndelivered = event.pending || !subscribed || !endpoints.ours.enabled;
    return mayBeUndelivered && event.lacksEffect ? absent : Arrival::Unlogged;
}

bool hasFullLog(const Vocabulary& vocabulary) {
    return vocabulary.traits.log == EventLog::All;
}

QStringList neededTypes(const Vocabulary& vocabulary) {
    QStringList types =
        vocabulary.actedOn.keys() +
        QStringList{"customer.subscription.created", "customer.subscription.updated", "customer.subscription.deleted"};
    types.removeIf([&](const QString& type) { return !isNeededType(type, vocabulary); });
    types.removeDuplicates();
    types.sort();
    return types;
}

} // namespace readerdesk
