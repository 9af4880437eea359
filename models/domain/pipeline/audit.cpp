#include "models/domain/pipeline/audit.h"

namespace readerdesk {

bool Audit::needsAttention() const {
    return !unread.isEmpty() || countUnresolved(missing) > 0 || countUnresolved(noEffect) > 0 ||
           countUnresolved(notEmitted) > 0;
}

Audit auditEvents(Audit audit, QList<EventDigest> events, const QHash<QString, Receipt>& receipts,
                  const Vocabulary& vocabulary) {
    std::ranges::sort(events, [](const EventDigest& left, const EventDigest& right) {
        return std::tie(left.created, left.id) < std::tie(right.created, right.id);
    });
    audit.providerTotal = events.size();
    QList<Expected> expected;
    QList<Expected> expectedInTime;
    for (const EventDigest& event : std::as_const(events)) {
        if (const auto receipt = receipts.constFind(event.id); receipt != receipts.cend()) {
            ++audit.recorded;
            expected.append({event.created, false});
            expectedInTime.append({event.created, arrivedLate(event, *receipt)});
            if (expectedInTime.last().missed) {
                audit.late.append({event, *receipt});
            }
            if (mayLackEffect(event.type, *receipt, vocabulary)) {
                audit.noEffect.append({event, *receipt});
            }
        } else if (!vocabulary.actsOn(event.type) && !audit.endpoint.subscribesTo(event.type)) {
            ++audit.notSubscribed;
        } else if (audit.now - event.created < inFlightPeriod) {
            ++audit.inFlight;
        } else {
            expected.append({event.created, true});
            expectedInTime.append({event.created, true});
            audit.missing.append({event});
        }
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

Remedy remedyFor(const EventDigest& miss, const Endpoint& endpoint, Instant now) {
    if (now - miss.created >= eventRetention) {
        return {};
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
