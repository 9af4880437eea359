#include "models/domain/pipeline/last_hour.h"

namespace readerdesk {

QList<TracedEvent> settledArrivals(const Audit& audit, const QList<EventDigest>& events) {
    QSet<QString> missing;
    for (const TracedEvent& miss : audit.missing) {
        missing.insert(miss.event.id);
    }
    QList<TracedEvent> settled;
    for (const EventDigest& event : events) {
        if (event.changesSubscription() && audit.now - event.created >= inFlightPeriod && !missing.contains(event.id)) {
            settled.append({event});
        }
    }
    return settled;
}

HourOfEvents hourOf(const Audit& audit, const QList<TracedEvent>& settled) {
    HourOfEvents hour{.recorded = audit.recorded,
                      .missing = audit.missing.size(),
                      .inFlight = audit.inFlight,
                      .notSubscribed = audit.notSubscribed,
                      .unlogged = audit.unlogged,
                      .unjudged = audit.unjudged};
    for (const TracedEvent& miss : audit.missing) {
        const bool sent = audit.endpoints.ours.subscribesTo(miss.event.type);
        hour.missingUnsent += sent ? 0 : 1;
        hour.missingDelivered += sent && !miss.event.pending ? 1 : 0;
        hour.lastMiss = miss.event.created;
    }
    if (!settled.isEmpty()) {
        hour.apiVersion =
            std::ranges::max(settled, {}, [](const TracedEvent& each) { return each.event.created; }).event.apiVersion;
    }
    for (const TracedEvent& traced : settled) {
        hour.compared += traced.readerId.isEmpty() ? 0 : 1;
        hour.lackingEffect += traced.lacksEffect ? 1 : 0;
    }
    return hour;
}

} // namespace readerdesk
