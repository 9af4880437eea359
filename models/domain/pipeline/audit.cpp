#include "models/domain/pipeline/audit.h"

#include "models/wording/phrases.h"
#include "models/wording/times.h"

namespace readerdesk {

bool Audit::needsAttention() const {
    return !unread.isEmpty() || countUnresolved(missing) > 0 || countUnresolved(noEffect) > 0;
}

Audit auditEvents(Audit audit, QList<EventDigest> events, const QHash<QString, Receipt>& receipts,
                  const Vocabulary& vocabulary) {
    std::ranges::sort(events, [](const EventDigest& left, const EventDigest& right) {
        return std::tie(left.created, left.id) < std::tie(right.created, right.id);
    });
    audit.providerTotal = events.size();
    QList<Expected> expected;
    for (const EventDigest& event : std::as_const(events)) {
        if (const auto receipt = receipts.constFind(event.id); receipt != receipts.cend()) {
            ++audit.recorded;
            expected.append({event.created, false});
            if (hadNoEffect(event.type, *receipt, vocabulary)) {
                audit.noEffect.append({event, *receipt});
            }
        } else if (!vocabulary.actsOn(event.type) && !audit.endpoint.subscribesTo(event.type)) {
            ++audit.notSubscribed;
        } else if (audit.now - event.created < inFlightPeriod) {
            ++audit.inFlight;
        } else {
            expected.append({event.created, true});
            audit.missing.append({event});
        }
    }
    audit.shape = shapeOfMisses(expected);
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

QString codeOf(Remedy::Kind kind) {
    static const QStringList codes = {"stripe_retrying", "resend", "reconcile"};
    return codes[static_cast<int>(kind)];
}

QString remedyText(const Remedy& remedy) {
    if (!remedy.resendUntil) {
        return Tr::tr("Too old to resend: reconcile");
    }
    if (remedy.retriesUntil) {
        return Tr::tr("Stripe may retry until %1, or resend").arg(dayText(*remedy.retriesUntil));
    }
    return (remedy.notSent ? Tr::tr("Not sent: resend until %1") : Tr::tr("Resend until %1"))
        .arg(dayText(*remedy.resendUntil));
}

Tone auditTone(const Audit& audit) {
    if (countUnresolved(audit.missing) > 0) {
        return Tone::Problem;
    }
    return audit.needsAttention() ? Tone::Warning : Tone::Good;
}

QString auditHeadline(const Audit& audit) {
    const qint64 missing = countUnresolved(audit.missing);
    const qint64 idle = countUnresolved(audit.noEffect);
    const QString idleText = counted(idle, Tr::tr("%1 other had no effect"), Tr::tr("%1 others had no effect"));
    if (missing > 0) {
        const QString text =
            counted(missing, Tr::tr("%1 event never reached billing"), Tr::tr("%1 events never reached billing"));
        return idle > 0 ? Tr::tr("%1, and %2").arg(text, idleText) : text;
    }
    if (idle > 0) {
        return counted(idle, Tr::tr("%1 event arrived and had no effect"),
                       Tr::tr("%1 events arrived and had no effect"));
    }
    if (!audit.unread.isEmpty()) {
        return Tr::tr("Part of this range could not be audited");
    }
    if (!audit.missing.isEmpty() || !audit.noEffect.isEmpty()) {
        return Tr::tr("Every finding has been resolved");
    }
    return audit.providerTotal == 0 ? Tr::tr("Stripe made no events in this range") : Tr::tr("No event is missing");
}

QString auditTotalsText(const Audit& audit) {
    return Tr::tr("Stripe made %1: %2 recorded, %3 missing, %4 not subscribed, %5 in flight.")
        .arg(counted(audit.providerTotal, Tr::tr("%1 event"), Tr::tr("%1 events")), numberText(audit.recorded),
             numberText(audit.missing.size()), numberText(audit.notSubscribed), numberText(audit.inFlight));
}

QString unreadText(const Audit& audit, Zone zone) {
    QStringList ranges;
    for (const TimeRange& range : audit.unread) {
        ranges.append(rangeText(range, zone));
    }
    return ranges.isEmpty() ? QString()
                            : Tr::tr("Not audited: %1. Stripe lists events for 30 days, and our index does not cover "
                                     "that time.")
                                  .arg(ranges.join("; "));
}

QString auditCaveatText() {
    return Tr::tr("Once in a while Stripe makes no event for a change, so only reconciliation proves access right.");
}

} // namespace readerdesk
