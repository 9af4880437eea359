#include "models/domain/pipeline/audit.h"

namespace readerdesk {
namespace {

Arrival arrivalIn(const Audit& audit, const EventDigest& event, bool hasRow, bool lacksEffect) {
    return arrivalOf({event.type, event.created, hasRow, event.pending, event.fromIndex, lacksEffect}, audit.endpoints,
                     audit.site, audit.now);
}

} // namespace

bool Audit::needsAttention() const {
    return !unread.isEmpty() || countUnresolved(missing) > 0 || countUnresolved(noEffect) > 0 ||
           countUnresolved(notEmitted) > 0;
}

QList<TracedEvent> eventsInDoubt(const Audit& audit, const QList<EventDigest>& events,
                                 const QHash<QString, Receipt>& receipts) {
    QList<TracedEvent> doubtful;
    for (const EventDigest& event : events) {
        if (!receipts.contains(event.id) && event.changesSubscription() &&
            arrivalIn(audit, event, false, true) != arrivalIn(audit, event, false, false)) {
            doubtful.append({event});
        }
    }
    return doubtful;
}

Audit auditEvents(Audit audit, QList<EventDigest> events, const SiteEvidence& evidence) {
    std::ranges::sort(events, [](const EventDigest& left, const EventDigest& right) {
        return std::tie(left.created, left.id) < std::tie(right.created, right.id);
    });
    audit.providerTotal = events.size();
    QList<Expected> expected;
    QList<Expected> expectedInTime;
    for (const EventDigest& event : std::as_const(events)) {
        const auto receipt = evidence.receipts.constFind(event.id);
        const Arrival arrival =
            arrivalIn(audit, event, receipt != evidence.receipts.cend(), evidence.lackingEffect.contains(event.id));
        bool late = false;
        switch (arrival) {
        case Arrival::NotSubscribed: ++audit.notSubscribed; continue;
        case Arrival::InFlight: ++audit.inFlight; continue;
        case Arrival::Missing: audit.missing.append({event}); break;
        case Arrival::Unlogged:
            ++audit.unlogged;
            audit.unjudged += event.pending && !event.changesSubscription() ? 1 : 0;
            break;
        case Arrival::Recorded:
            ++audit.recorded;
            late = audit.seesLate() && arrivedLate(event, *receipt);
            if (late) {
                audit.late.append({event, *receipt});
            }
            if (mayLackEffect(event.type, *receipt, audit.site)) {
                audit.noEffect.append({event, *receipt});
            }
            break;
        }
        expected.append({event.created, arrival == Arrival::Missing});
        expectedInTime.append({event.created, arrival == Arrival::Missing || late});
    }
    audit.shape = shapeOfMisses(expected);
    audit.outages = shapeOfMisses(expectedInTime).clusters;
    return audit;
}

QMap<QString, qint64> countByType(const QList<TracedEvent>& events) {
    QMap<QString, qint64> counts;
    for (const TracedEvent& traced : events) {
        ++counts[traced.event.type];
    }
    return counts;
}

QMap<Instant, qint64> countByHour(const QList<TracedEvent>& events) {
    QMap<Instant, qint64> counts;
    for (const TracedEvent& traced : events) {
        ++counts[std::chrono::floor<std::chrono::hours>(traced.event.created)];
    }
    return counts;
}

Remedy remedyFor(const TracedEvent& traced, const Endpoint& endpoint, Instant now) {
    const EventDigest& miss = traced.event;
    if (now - miss.created >= eventRetention) {
        return {};
    }
    if (traced.resendHarms) {
        return {.harms = true};
    }
    Remedy remedy{.kind = Remedy::Kind::Resend,
                  .resendUntil = miss.created + eventRetention,
                  .notSent = !endpoint.enabled || !endpoint.subscribesTo(miss.type)};
    if (miss.pending && !remedy.notSent && now - miss.created < deliveryRetryPeriod) {
        remedy.kind = Remedy::Kind::StripeRetrying;
        remedy.retriesUntil = miss.created + deliveryRetryPeriod;
    }
    return remedy;
}

Tone auditTone(const Audit& audit) {
    if (countUnresolved(audit.missing) > 0 || countReaders(audit.missing + audit.noEffect).lockedOut > 0) {
        return Tone::Problem;
    }
    return audit.needsAttention() ? Tone::Warning : Tone::Good;
}

} // namespace readerdesk
