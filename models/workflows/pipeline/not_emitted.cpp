#include "models/workflows/pipeline/not_emitted.h"

#include "models/domain/reader/event_search.h"
#include "models/store/ledger/event_index.h"
#include "models/store/source/audit_reads.h"
#include "models/store/source/pipeline_reads.h"
#include "models/workflows/pipeline/trace_events.h"

namespace readerdesk::workflows {
namespace {

/// Stripe calls an event undelivered while any endpoint lacks it, so another's outage can make that list very long.
constexpr int mostUndeliveredPages = 10;

/// Asks Stripe for what a repair may have stood in for, in the times that no audit has read. False if there is more.
bool addUndelivered(Context& context, const QList<TimeRange>& unread, QHash<QString, EventDigest>& events) {
    if (unread.isEmpty()) {
        return true;
    }
    const stripe::EventFilter filter{unread.first().from, unread.last().until, subscriptionEventTypes(), true};
    int pages = 0;
    bool whole = true;
    context.stripe().forEachPage("/v1/events", filter.form(), [&](const stripe::Page& page) {
        for (const QJsonObject& json : page.objects) {
            const EventDigest event = EventDigest::of(StripeEvent::fromJson(json), context.vocabulary());
            events.insert(event.id, event);
        }
        whole = !page.hasMore;
        return ++pages < mostUndeliveredPages;
    });
    return whole;
}

/// These events that the site has no row for, and its rows of repaired subscriptions that emitted nothing.
QList<TracedEvent> gatherSilentEvents(Context& context, const QHash<QString, EventDigest>& perhapsLost) {
    const QHash<QString, Receipt> arrived = gatherReceipts(context, perhapsLost.keys());
    QList<TracedEvent> silent = gatherRows(context, store::readSilentRowsOfRepaired(context.store()));
    for (const EventDigest& event : perhapsLost) {
        if (!arrived.contains(event.id)) {
            silent.append({event});
        }
    }
    traceEvents(context, silent);
    return silent;
}

QHash<QString, RowWrite> gatherRepairsInPlace(Context& context, const QList<TracedEvent>& events) {
    QHash<QString, RowWrite> repairs;
    for (qsizetype first = 0; first < events.size(); first += store::idsPerRead) {
        const QList<TracedEvent> batch = events.mid(first, store::idsPerRead);
        ReaderIds readerIds;
        std::ranges::transform(batch, std::back_inserter(readerIds), &TracedEvent::readerId);
        const auto histories = store::readRowHistories(context.store(), context.installation(), readerIds);
        for (const TracedEvent& traced : batch) {
            const QList<RowWrite> writes = rowWritesOf(histories.value(traced.readerId));
            if (const RowWrite* repair = repairInPlaceOf(traced, writes, context.vocabulary())) {
                repairs.insert(traced.event.id, *repair);
            }
        }
    }
    return repairs;
}

} // namespace

void addNotEmitted(Context& context, Audit& audit, const QList<TimeRange>& read) {
    const MaybeInstant lastRepair = store::readLastRepair(context.store());
    if (!lastRepair) {
        return;
    }
    QHash<QString, EventDigest> perhapsLost;
    for (const EventDigest& event : store::readEventsLostBeforeRepairs(context.store())) {
        perhapsLost.insert(event.id, event);
    }
    for (const TracedEvent& traced : std::as_const(audit.missing)) {
        if (traced.mend == Mend::Repair) {
            perhapsLost.insert(traced.event.id, traced.event);
        }
    }
    const TimeRange beforeRepairs{fromUnix(toUnix(audit.now - eventRetention)), fromUnix(toUnix(*lastRepair) + 1)};
    audit.notEmittedCut = !addUndelivered(context, subtractRanges(beforeRepairs, read), perhapsLost);

    audit.notEmitted = gatherSilentEvents(context, perhapsLost);
    for (TracedEvent& traced : audit.notEmitted) {
        if (traced.resolution && traced.resolution->rowOnly) {
            traced.resolution.reset();
        }
    }
    audit.notEmitted.removeIf([&](const TracedEvent& traced) {
        return traced.mend != Mend::Repair || (traced.resolution && traced.resolution->at < audit.range.from);
    });
    audit.repairs = gatherRepairsInPlace(context, audit.notEmitted);
    audit.notEmitted.removeIf([&](const TracedEvent& traced) { return !audit.repairs.contains(traced.event.id); });
    std::ranges::sort(audit.notEmitted, {},
                      [](const TracedEvent& traced) { return std::tie(traced.event.created, traced.event.id); });
}

} // namespace readerdesk::workflows
