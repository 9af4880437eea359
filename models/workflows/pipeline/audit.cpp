#include "models/workflows/pipeline/audit.h"

#include "models/store/source/pipeline_reads.h"
#include "models/workflows/pipeline/event_scan.h"
#include "models/workflows/pipeline/trace_events.h"
#include "models/workflows/session/guards.h"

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

/// Adds the rows that had no effect in the times for which there is no list of Stripe's.
void addIdleRowsOfUnreadTimes(Context& context, Audit& audit, const QHash<QString, EventDigest>& listed) {
    QStringList arrived;
    for (const TimeRange& range : std::as_const(audit.unread)) {
        arrived += store::readActedOnArrivals(context.store(), range);
    }
    arrived.removeIf([&](const QString& id) { return listed.contains(id); });
    const QHash<QString, Receipt> receipts = gatherReceipts(context, arrived);
    arrived.removeIf([&](const QString& id) { return receipts.value(id).hasOutboxRow; });
    for (const TracedEvent& row : gatherRows(context, arrived)) {
        if (mayLackEffect(row.event.type, *row.receipt, context.vocabulary())) {
            audit.noEffect.append(row);
        }
    }
    std::ranges::stable_sort(audit.noEffect, {}, [](const TracedEvent& traced) { return traced.event.created; });
}

void traceFindings(Context& context, Audit& audit) {
    // Together, since a lost cancellation explains the lapse behind an earlier failure.
    QList<TracedEvent> findings = audit.missing + audit.noEffect;
    traceEvents(context, findings);
    audit.noEffect = findings.mid(audit.missing.size());
    audit.noEffect.removeIf([](const TracedEvent& traced) { return traced.harmless; });
    audit.missing = findings.mid(0, audit.missing.size());
}

} // namespace

AuditReport runAudit(Context& context, const AuditRequest& request) {
    Audit audit{.range = auditedRange(request, context.now()), .now = context.now()};
    audit.endpoint = requireOurAccount(context);
    const Installation& installation = context.installation();
    const bool hasIndex = installation.ledgerReadable;
    store::IndexedEvents indexed =
        hasIndex ? store::readEventIndex(context.store(), audit.range) : store::IndexedEvents();

    const TimeRange expired{audit.range.from, fromUnix(toUnix(audit.now - eventRetention + expiryMargin))};
    audit.unread = subtractRanges({expired.from, std::min(expired.until, audit.range.until)}, indexed.covered);
    if (!audit.unread.isEmpty() && expired.length() <= expiryMargin + 1s && expired.until < audit.range.until) {
        // "The last 30 days" means as far back as Stripe goes.
        audit.range.from = expired.until;
        audit.unread.clear();
    }
    const QList<TimeRange> known = (request.reread ? QList<TimeRange>() : indexed.covered) << expired;

    QHash<QString, EventDigest> listed;
    const auto keep = [&](const QList<EventDigest>& events) {
        for (const EventDigest& event : events) {
            if (audit.range.contains(event.created)) {
                listed.insert(event.id, event);
            }
        }
    };
    AuditReport report;
    bool indexing = !whyCannotAct(installation, Role::Engineer);
    // A cancelled audit still stores what it has read.
    const store::Store unstoppable(context.store().database(), context.store().profile(), {});
    scanEvents(context, subtractRanges(audit.range, known), [&](const store::IndexedEvents& read) {
        keep(read.events);
        try {
            if (indexing) {
                store::addToEventIndex(unstoppable, audit.endpoint, read);
            }
        } catch (const Failure& failure) {
            // Later batches would claim times whose events were in this one.
            indexing = false;
            report.indexWarning = Tr::tr("The index of events was not brought up to date: %1").arg(failure.message);
        }
    });
    const qsizetype fromStripe = listed.size();
    indexed.events.removeIf([&](const EventDigest& event) { return listed.contains(event.id); });
    keep(std::exchange(indexed.events, {}));
    report.fromIndex = listed.size() - fromStripe;

    // Billing is read last, so that an event which arrived meanwhile is not called missing.
    const QHash<QString, Receipt> receipts = gatherReceipts(context, listed.keys());
    report.audit = auditEvents(audit, listed.values(), receipts, context.vocabulary());
    addIdleRowsOfUnreadTimes(context, report.audit, listed);
    traceFindings(context, report.audit);
    report.requests = context.stripe().budget().used;
    return report;
}

} // namespace readerdesk::workflows
