#include "models/workflows/pipeline/audit.h"

#include "models/domain/pipeline/heat_grid.h"
#include "models/store/source/pipeline_reads.h"
#include "models/wording/session/installation_text.h"
#include "models/workflows/pipeline/compare_events.h"
#include "models/workflows/pipeline/event_scan.h"
#include "models/workflows/pipeline/incidents.h"
#include "models/workflows/pipeline/not_emitted.h"
#include "models/workflows/pipeline/trace_events.h"
#include "models/workflows/session/guards.h"

#include <spdlog/spdlog.h>

namespace readerdesk::workflows {
namespace {

/// Events this close to Stripe's 30 days could expire while they are being listed.
constexpr auto expiryMargin = 10min;

TimeRange auditedRange(const AuditRequest& request, Instant now) {
    TimeRange range = rangeEndingAt(now, request.length);
    if (request.until && *request.until < range.until) {
        range.until = fromUnix(toUnix(*request.until));
    }
    range.from = fromUnix(toUnix(request.from.value_or(range.until - request.length)));
    if (range.isEmpty()) {
        throw wrongUsage(Tr::tr("The range must begin in the past, and before it ends."));
    }
    if (range.length() > longestAudit) {
        throw wrongUsage(Tr::tr("An audit covers at most %1 days.").arg(longestAudit.count()));
    }
    return range;
}

/// Keeps what an audit learns, if this login may. After one failure it keeps nothing more, since a later write would
/// claim times whose events were in the failed one.
class AuditMemory {
public:
    AuditMemory(Context& context, Endpoint endpoint)
        // With no stop token, so that a cancelled audit still stores what it has read.
        : m_store(context.store().database(), context.store().profile(), {}), m_endpoint(std::move(endpoint)),
          m_writes(!whyCannotAct(context.installation(), Role::Engineer)) {}

    void keep(const store::IndexedEvents& read) {
        write([&] { store::addToEventIndex(m_store, m_endpoint, read); });
    }

    void keepFindings(const Audit& audit) {
        store::IndexedEvents lost;
        for (const TracedEvent& traced : audit.notEmitted) {
            if (!traced.receipt && audit.now - traced.event.created < eventRetention) {
                lost.events.append(traced.event);
            }
        }
        if (!hasFullLog(audit.site)) {
            for (const TracedEvent& traced : audit.missing) {
                lost.events.emplaceBack(traced.event).missed = true;
            }
        }
        if (!lost.events.isEmpty()) {
            keep(lost);
        }
        QList<TimeRange> clusters;
        std::ranges::transform(audit.outages, std::back_inserter(clusters), &MissCluster::range);
        if (!clusters.isEmpty()) {
            write([&] { store::rememberClusters(m_store, m_endpoint, clusters); });
        }
    }

    const std::optional<Failure>& failure() const { return m_failure; }

private:
    void write(const std::function<void()>& call) {
        try {
            if (m_writes && !m_failure) {
                call();
            }
        } catch (const Failure& failure) {
            m_failure = failure;
        }
    }

    store::Store m_store;
    Endpoint m_endpoint;
    bool m_writes;
    std::optional<Failure> m_failure;
};

/// Notes what Stripe no longer lists of the range, and gives the times that it must be asked for.
QList<TimeRange> planReading(Audit& audit, const store::IndexedEvents& indexed, bool reread) {
    const TimeRange expired{audit.range.from, fromUnix(toUnix(audit.now - eventRetention + expiryMargin))};
    const TimeRange old{expired.from, std::min(expired.until, audit.range.until)};
    if (!subtractRanges(old, indexed.covered).isEmpty() && expired.length() <= expiryMargin + 1s &&
        expired.until < audit.range.until) {
        // "The last 30 days" means as far back as Stripe goes.
        audit.range.from = expired.until;
    } else {
        audit.unread = subtractRanges(old, indexed.covered + indexed.unverified);
        audit.unverified = subtractRanges(old, indexed.covered + audit.unread);
    }
    return subtractRanges(audit.range, (reread ? QList<TimeRange>() : indexed.covered) + QList{expired});
}

/// By id. For the times that Stripe is asked, its list stands alone.
QHash<QString, EventDigest> listEvents(Context& context, AuditReport& report, const QList<TimeRange>& toAsk,
                                       QList<EventDigest> indexed, AuditMemory& memory) {
    QHash<QString, EventDigest> listed;
    const auto add = [&](const QList<EventDigest>& events) {
        for (const EventDigest& event : events) {
            if (report.audit.range.contains(event.created)) {
                listed.insert(event.id, event);
            }
        }
    };
    scanEvents(context, toAsk, [&](const store::IndexedEvents& read) {
        add(read.events);
        memory.keep(read);
    });
    const qsizetype fromStripe = listed.size();
    indexed.removeIf([&](const EventDigest& event) {
        return listed.contains(event.id) ||
               std::ranges::any_of(toAsk, [&](const TimeRange& asked) { return asked.contains(event.created); });
    });
    add(indexed);
    report.fromIndex = listed.size() - fromStripe;
    if (!hasFullLog(context.vocabulary())) {
        if (const QList<EventDigest> delivered = recheckDeliveries(context, listed); !delivered.isEmpty()) {
            memory.keep({delivered});
        }
    }
    return listed;
}

/// Adds the rows that had no effect in the times for which there is no list of Stripe's.
void addIdleRowsOfUnreadTimes(Context& context, Audit& audit, const QHash<QString, EventDigest>& listed) {
    QStringList arrived;
    for (const TimeRange& range : std::as_const(audit.unread)) {
        arrived += store::readActedOnArrivals(context.store(), range);
    }
    arrived.removeIf([&](const QString& id) { return listed.contains(id); });
    const QHash<QString, Receipt> receipts = gatherReceipts(context, arrived);
    arrived.removeIf([&](const QString& id) { return receipts.value(id).hadEffect; });
    for (const TracedEvent& row : gatherRows(context, arrived)) {
        if (mayLackEffect(row.event.type, *row.receipt, context.vocabulary())) {
            audit.noEffect.append(row);
        }
    }
    std::ranges::stable_sort(audit.noEffect, {}, [](const TracedEvent& traced) { return traced.event.created; });
}

KnownEvents traceFindings(Context& context, Audit& audit, const QList<EventDigest>& listed) {
    // Together, since a lost cancellation explains the lapse behind an earlier failure.
    QList<TracedEvent> findings = audit.missing + audit.late + audit.noEffect;
    KnownEvents known = traceListed(context, audit, findings, listed);
    audit.noEffect = findings.mid(audit.missing.size() + audit.late.size());
    audit.noEffect.removeIf([](const TracedEvent& traced) { return traced.harmless; });
    audit.late = findings.mid(audit.missing.size(), audit.late.size());
    audit.missing = findings.mid(0, audit.missing.size());
    return known;
}

QList<Incident> incidentsSeenBy(const Audit& audit, const KnownEvents& known) {
    QList<Incident> seen;
    const QList<TracedEvent> delayed = audit.missing + audit.late;
    for (const MissCluster& cluster : audit.outages) {
        seen.append(
            {.range = cluster.range(), .events = eventsIn(delayed, {.range = cluster.range()}), .known = known});
    }
    return seen;
}

} // namespace

AuditReport runAudit(Context& context, const AuditRequest& request) {
    const TimeRange range = auditedRange(request, context.now());
    context.stripe().budget().patient = true;
    AuditReport report{beginAudit(context, range, requireOurAccount(context))};
    Audit& audit = report.audit;
    audit.ledgerHidden = isLedgerHidden(context.installation());
    const bool hasLedger = context.installation().ledgerReadable;
    store::IndexedEvents indexed =
        hasLedger ? store::readEventIndex(context.store(), audit.range) : store::IndexedEvents();
    AuditMemory memory(context, audit.endpoints.ours);
    const QList<TimeRange> toAsk = planReading(audit, indexed, request.reread);
    const QHash<QString, EventDigest> listed =
        listEvents(context, report, toAsk, std::exchange(indexed.events, {}), memory);

    // The site is read last, so that an event which arrived meanwhile is not called missing.
    const QList<EventDigest> events = listed.values();
    compareEvents(context, audit, events);
    addIdleRowsOfUnreadTimes(context, audit, listed);
    const KnownEvents known = traceFindings(context, audit, events);
    if (hasLedger && audit.seesNotEmitted()) {
        addNotEmitted(context, audit, indexed.covered << audit.range);
    }
    memory.keepFindings(audit);
    audit.incidents = gatherIncidents(context, audit.range, incidentsSeenBy(audit, known));

    report.requests = context.stripe().budget().used;
    report.indexFailure = memory.failure();
    spdlog::info("audit: {} events, {} missing, {} late, {} without effect, {} not emitted, {} incidents",
                 audit.providerTotal, audit.missing.size(), audit.late.size(), audit.noEffect.size(),
                 audit.notEmitted.size(), audit.incidents.size());
    return report;
}

} // namespace readerdesk::workflows
