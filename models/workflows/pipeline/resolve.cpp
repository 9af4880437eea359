#include "models/workflows/pipeline/resolve.h"

#include "models/store/ledger/action_log.h"
#include "models/store/ledger/event_index.h"
#include "models/workflows/pipeline/trace_events.h"

namespace readerdesk::workflows {
namespace {

/// Stripe only names the reader for our ledger, which is not worth many rationed reads.
constexpr int mostResolveLookUps = 100;

void refuseOverlongResolve(qsizetype events) {
    if (events > maxResolveBatch) {
        throw wrongUsage(counted(maxResolveBatch, {}, Tr::tr("Resolve at most %1 events at a time.")));
    }
}

void addEventsAtStripe(Context& context, const QStringList& eventIds, QHash<QString, TracedEvent>& found) {
    try {
        requireOurMode(context);
        for (const QString& id : eventIds.mid(0, mostResolveLookUps)) {
            if (const std::optional<StripeEvent> event = context.stripe().event(id)) {
                found.insert(id, {EventDigest::of(*event, context.vocabulary())});
            }
        }
    } catch (const Failure&) {
        // A note needs no Stripe: the preview says which events were not found.
        context.throwIfCancelled();
    }
}

} // namespace

QList<TracedEvent> findEventsToResolve(Context& context, QStringList eventIds) {
    eventIds.removeDuplicates();
    refuseOverlongResolve(eventIds.size());
    QHash<QString, TracedEvent> found;
    for (const TracedEvent& row : gatherRows(context, eventIds)) {
        found.insert(row.event.id, row);
    }
    const auto notFound = [&] {
        QStringList left = eventIds;
        left.removeIf([&](const QString& id) { return found.contains(id); });
        return left;
    };
    if (context.installation().ledgerReadable && !notFound().isEmpty()) {
        for (const EventDigest& event : store::readIndexedEvents(context.store(), notFound())) {
            found.insert(event.id, {event});
        }
    }
    addEventsAtStripe(context, notFound(), found);

    QList<TracedEvent> events;
    for (const QString& id : std::as_const(eventIds)) {
        events.append(found.value(id, {.event = {.id = id}}));
    }
    traceEvents(context, events);
    return events;
}

QStringList resolveEvents(Context& context, const QList<TracedEvent>& events, const Approval& approval) {
    refuseOverlongResolve(events.size());
    requireApproval(context, approval, Role::Engineer);
    // Someone else may have resolved some since the preview.
    QList<TracedEvent> current = events;
    traceEvents(context, current);

    QList<Action> actions;
    QStringList resolved;
    for (const TracedEvent& traced : std::as_const(current)) {
        if (!traced.resolution) {
            QJsonObject details{{"type", traced.event.type}, {"outcome", Resolution::outcomeCode(traced.receipt)}};
            if (traced.receipt) {
                details["tried_at"] = preciseText(traced.receipt->lastTriedAt());
            }
            actions.append({.kind = ActionKind::Resolve,
                            .readerId = traced.readerId,
                            .subject = traced.event.id,
                            .reason = approval.reason,
                            .result = ActionResult::Recorded,
                            .details = details});
            resolved.append(traced.event.id);
        }
    }
    if (!actions.isEmpty()) {
        store::recordActions(context.store(), actions);
    }
    return resolved;
}

QString resolvePreviewText(const QList<TracedEvent>& events) {
    QStringList sentences = {Tr::tr("Resolving records your note in our ledger and takes the event off the queue. It "
                                    "changes neither billing's rows nor anyone's access.")};
    if (const qint64 lockedOut = countReaders(events).lockedOut; lockedOut > 0) {
        sentences.append(counted(lockedOut, Tr::tr("%1 reader is locked out and will stay so until reconciled."),
                                 Tr::tr("%1 readers are locked out and will stay so until reconciled.")));
    }
    const auto isUnknown = [](const TracedEvent& traced) { return !traced.receipt && traced.event.type.isEmpty(); };
    if (const qint64 unknown = std::ranges::count_if(events, isUnknown); unknown > 0) {
        sentences.append(counted(unknown, Tr::tr("%1 event was found neither in billing nor at Stripe: check its id."),
                                 Tr::tr("%1 events were found neither in billing nor at Stripe: check their ids.")));
    }
    return sentences.join(' ');
}

QString resolveItemText(const TracedEvent& traced) {
    return QStringList{traced.event.id, traced.event.type, traced.readerEmail}.join("  ").trimmed();
}

} // namespace readerdesk::workflows
