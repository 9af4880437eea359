#include "models/workflows/pipeline/incidents.h"

#include "models/core/parallel.h"
#include "models/domain/pipeline/heat_grid.h"
#include "models/domain/timeline/timeline.h"
#include "models/store/ledger/event_index.h"
#include "models/store/source/audit_reads.h"
#include "models/store/source/common_reads.h"
#include "models/wording/session/installation_text.h"
#include "models/workflows/pipeline/trace_events.h"

namespace readerdesk::workflows {
namespace {

/// Their histories hold payloads.
constexpr qsizetype peoplePerRead = 1000;

/// The late and the missing events of these times, traced, oldest first.
QList<TracedEvent> gatherDelayedEvents(Context& context, const QList<TimeRange>& spans, const QList<Incident>& seen,
                                       const KnownEvents& known) {
    QHash<QString, EventDigest> due;
    if (context.installation().ledgerReadable) {
        for (const EventDigest& event : store::readEventsDue(context.store(), spans)) {
            due.insert(event.id, event);
        }
    }
    for (const Incident& incident : seen) {
        for (const TracedEvent& traced : incident.events) {
            due.insert(traced.event.id, traced.event);
        }
    }
    const QHash<QString, Receipt> receipts = gatherReceipts(context, due.keys());
    QList<TracedEvent> delayed;
    for (const EventDigest& event : std::as_const(due)) {
        if (const auto receipt = receipts.constFind(event.id); receipt == receipts.cend()) {
            delayed.append({event});
        } else if (arrivedLate(event, *receipt)) {
            delayed.append({event, *receipt});
        }
    }
    std::ranges::sort(delayed, {},
                      [](const TracedEvent& traced) { return std::tie(traced.event.created, traced.event.id); });
    traceEvents(context, delayed, known);
    return delayed;
}

/// By subscription, the handled events that created it. Without indexes, finding any of them scans the log.
using CreationIds = QMultiHash<QString, QString>;

ReaderIds readersOfEvents(const QList<TracedEvent>& events) {
    QSet<ReaderId> readerIds;
    for (const TracedEvent& traced : events) {
        readerIds.insert(traced.readerId);
    }
    readerIds.remove(ReaderId());
    return readerIds.values();
}

/// The histories of these events' readers, with the webhook rows that a timeline needs to draw their access.
QHash<ReaderId, StoredFacts> gatherAccessFacts(Context& context, const QList<TracedEvent>& events,
                                               const CreationIds& creationIds) {
    auto histories = store::readRowHistories(context.store(), context.installation(), readersOfEvents(events));
    if (!context.vocabulary().hasOutbox) {
        return histories;
    }
    QHash<QString, ReaderId> readerOf;
    QStringList creations;
    for (const StoredFacts& history : std::as_const(histories)) {
        for (const SubscriptionRow& row : history.rows) {
            readerOf.insert(row.stripeId, row.readerId);
            creations += creationIds.values(row.stripeId);
        }
    }
    for (const store::Delivery& creation : store::readDeliveries(context.store(), creations)) {
        histories[readerOf.value(creation.row.event.subscriptionId)].webhooks.append(creation.row);
    }
    for (StoredFacts& history : histories) {
        linkStartedRows(history.outbox, history.webhooks, history.rows);
    }
    return histories;
}

/// By subscription: these events, those that an audit listed, and all in our index.
QMultiHash<QString, EventDigest> gatherKnownEvents(Context& context, const QList<TracedEvent>& events,
                                                   const KnownEvents& listed) {
    QMultiHash<QString, EventDigest> known;
    for (const EventDigest& event : listed.events) {
        known.insert(event.clues.subscriptionId, event);
    }
    QStringList customerIds;
    for (const TracedEvent& traced : events) {
        customerIds.append(traced.event.clues.customerId);
        known.insert(traced.event.clues.subscriptionId, traced.event);
    }
    if (context.installation().ledgerReadable) {
        for (const EventDigest& event : store::readSubscriptionEventsOf(context.store(), distinct(customerIds))) {
            known.insert(event.clues.subscriptionId, event);
        }
    }
    return known;
}

/// `people` holds each one's events.
QHash<QString, AccessRecord> gatherAccessRecords(Context& context, const QList<QList<TracedEvent>>& people,
                                                 const KnownEvents& listed, const CreationIds& creationIds) {
    const QList<TracedEvent> events = flattened(people);
    const QHash<ReaderId, StoredFacts> histories = gatherAccessFacts(context, events, creationIds);
    const QMultiHash<QString, EventDigest> known = gatherKnownEvents(context, events, listed);
    ReaderFacts facts{.rules = context.rules()};
    QHash<QString, AccessRecord> records;
    for (const QList<TracedEvent>& theirs : people) {
        facts.stored = histories.value(theirs.first().readerId);
        AccessRecord& record = records[theirs.first().person()];
        record = {.rows = facts.stored.rows,
                  .writes = rowWritesOf(facts.stored),
                  .ledgerHidden = isLedgerHidden(context.installation())};
        if (context.vocabulary().hasOutbox) {
            for (const Span& span : buildTimeline(facts).access) {
                record.access.append({span.from, span.until.value_or(Instant::max())});
            }
        } else {
            record.access = accessSinceLastWrite(record, facts.rules);
        }
        QSet<QString> subscriptionIds;
        for (const TracedEvent& traced : theirs) {
            subscriptionIds.insert(traced.event.clues.subscriptionId);
        }
        for (const QString& id : std::as_const(subscriptionIds)) {
            record.events += known.values(id);
        }
    }
    return records;
}

void addLockouts(Context& context, QList<Incident>& incidents, const QList<TracedEvent>& delayed,
                 const KnownEvents& known) {
    QMap<QString, QList<TracedEvent>> byPerson;
    for (const TracedEvent& traced : delayed) {
        if (traced.event.changesSubscription() && !traced.person().isEmpty()) {
            byPerson[traced.person()].append(traced);
        }
    }
    const QList<QList<TracedEvent>> people = byPerson.values();
    const Rules rules = context.rules();
    const CreationIds creationIds = context.vocabulary().hasOutbox && !people.isEmpty()
                                        ? store::readCreationIds(context.store(), readersOfEvents(flattened(people)))
                                        : CreationIds();
    for (qsizetype first = 0; first < people.size(); first += peoplePerRead) {
        context.throwIfCancelled();
        context.report({Tr::tr("Finding who was locked out"), first, people.size()});
        const QList<QList<TracedEvent>> batch = people.mid(first, peoplePerRead);
        const QHash<QString, AccessRecord> records = gatherAccessRecords(context, batch, known, creationIds);
        for (const QList<TracedEvent>& theirs : batch) {
            for (Incident& incident : incidents) {
                incident.lockouts +=
                    lockoutsOf(eventsIn(theirs, {.range = incident.range}), records[theirs.first().person()], rules);
            }
        }
    }
}

} // namespace

QList<Incident> gatherIncidents(Context& context, const TimeRange& range, const QList<Incident>& seen) {
    QList<TimeRange> spans =
        context.installation().ledgerReadable ? store::readClusters(context.store()) : QList<TimeRange>();
    std::ranges::transform(seen, std::back_inserter(spans), &Incident::range);
    spans = joinClusters(spans);
    spans.removeIf([&](const TimeRange& span) { return span.until <= range.from || span.from >= range.until; });
    if (spans.isEmpty()) {
        return {};
    }
    // All that are seen are of one audit.
    const KnownEvents known = seen.isEmpty() ? KnownEvents() : seen.last().known;
    const QList<TracedEvent> delayed = gatherDelayedEvents(context, spans, seen, known);
    QList<Incident> incidents;
    for (const TimeRange& span : std::as_const(spans)) {
        incidents.append({.range = span, .events = eventsIn(delayed, {.range = span}), .known = known});
    }
    addLockouts(context, incidents, delayed, known);
    for (Incident& incident : incidents) {
        std::ranges::stable_sort(incident.lockouts, {}, &Lockout::from);
        incident.tally(context.vocabulary());
    }
    return incidents;
}

IncidentHistory readIncidentHistory(Context& context, const TimeRange& range, const QList<Incident>& seen) {
    IncidentHistory history{gatherIncidents(context, range, seen)};
    if (context.installation().ledgerReadable) {
        history.audited = mergeRanges(store::readEventIndex(context.store(), {}).covered);
    } else {
        history.memoryProblem = whyCannotAct(context.installation(), Role::Support);
    }
    return history;
}

} // namespace readerdesk::workflows
