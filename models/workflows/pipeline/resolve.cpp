#include "models/workflows/pipeline/resolve.h"

#include "models/store/ledger/action_log.h"
#include "models/store/ledger/event_index.h"
#include "models/wording/phrases.h"
#include "models/wording/pipeline/resolve_text.h"
#include "models/workflows/pipeline/parked.h"
#include "models/workflows/pipeline/trace_events.h"

#include <spdlog/spdlog.h>

namespace readerdesk::workflows {
namespace {

void refuseOverlongResolve(qsizetype events) {
    if (events > maxResolveBatch) {
        throw wrongUsage(Tr::tr("Resolve at most %1 events at a time.").arg(numberText(maxResolveBatch)));
    }
}

void addEventsAtStripe(Context& context, const QStringList& eventIds, QHash<QString, TracedEvent>& found) {
    try {
        requireOurMode(context);
        for (const QString& id : eventIds) {
            context.report({Tr::tr("Looking for them at Stripe"), found.size()});
            if (const std::optional<StripeEvent> event = context.stripe().event(id)) {
                found.insert(id, {EventDigest::of(*event, context.vocabulary())});
            }
        }
    } catch (const Failure&) {
        // The rest count as unknown, which an engineer can overrule: a note needs no Stripe.
        context.throwIfCancelled();
    }
}

Action noteOn(const ResolveItem& item, ActionKind kind, const Approval& approval) {
    const TracedEvent& traced = item.traced;
    QJsonObject details{{"type", traced.event.type}, {"outcome", Resolution::outcomeCode(traced.receipt)}};
    if (traced.receipt) {
        details["tried_at"] = preciseText(traced.receipt->lastTriedAt());
    }
    if (item.rowOnly) {
        details["row_only"] = true;
    }
    return {.kind = kind,
            .readerId = traced.readerId,
            .subject = traced.event.id,
            .reason = approval.reason,
            .result = ActionResult::Recorded,
            .details = details};
}

using ConfirmNote = std::function<ResolveResult(const ResolveItem& previewed, const TracedEvent& now)>;

/// Reads the previewed events again, since the site or another engineer may have been at them.
ResolvePlan recordNotes(Context& context, ResolvePlan plan, ActionKind kind, const Approval& approval,
                        const ConfirmNote& confirm) {
    requireApproval(context, approval, Role::Engineer);
    const QList<TracedEvent> current = rereadEvents(context, eventsWith(plan, ResolveResult::Preview));
    auto now = current.cbegin();
    QList<Action> actions;
    for (ResolveItem& item : plan) {
        if (item.result == ResolveResult::Preview) {
            item.result = confirm(item, *now);
            item.traced = *now++;
            if (item.result == ResolveResult::Recorded) {
                actions.append(noteOn(item, kind, approval));
            }
        }
    }
    if (!actions.isEmpty()) {
        store::recordActions(context.store(), actions);
    }
    for (const ResolveItem& item : std::as_const(plan)) {
        spdlog::info("{} {}: {}", nameOf(kind).code, item.traced.event.id.toStdString(), nameOf(item.result).code);
    }
    return plan;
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

QList<TracedEvent> rereadEvents(Context& context, QList<TracedEvent> events) {
    refuseOverlongResolve(events.size());
    QStringList eventIds;
    for (const TracedEvent& traced : std::as_const(events)) {
        eventIds.append(traced.event.id);
    }
    const QHash<QString, Receipt> receipts = gatherReceipts(context, eventIds);
    for (TracedEvent& traced : events) {
        const auto found = receipts.constFind(traced.event.id);
        traced.receipt = found == receipts.cend() ? std::nullopt : std::optional(*found);
    }
    traceEvents(context, events);
    return events;
}

EventsToResolve findRepairedRows(Context& context) {
    EventsToResolve found{.rowsOnly = true};
    QList<TracedEvent> lockedOut;
    readParkedQueue(context, {}, [&](const TracedEvent& row, const ParkedGroup&) {
        if (row.mend == Mend::None) {
            return;
        }
        // Those that will be left out must not use up the batch.
        if (QList<TracedEvent>& list = row.isLockedOut() ? lockedOut : found.events; list.size() < maxResolveBatch) {
            list.append(row);
        } else if (!row.isLockedOut()) {
            ++found.further;
        }
    });
    found.events += lockedOut.mid(0, maxResolveBatch - found.events.size());
    return found;
}

ResolvePlan resolveEvents(Context& context, ResolvePlan plan, const Approval& approval) {
    if (const QList<TracedEvent> unknown = eventsWith(plan, ResolveResult::Unknown); !unknown.isEmpty()) {
        throw Failure(FailureCode::UnknownEvent, Tr::tr("Nothing was resolved. %1").arg(unknownEventsText(unknown)));
    }
    return recordNotes(context, std::move(plan), ActionKind::Resolve, approval, confirmResolve);
}

ResolvePlan reopenEvents(Context& context, ResolvePlan plan, const Approval& approval) {
    return recordNotes(context, std::move(plan), ActionKind::Reopen, approval,
                       [](const ResolveItem&, const TracedEvent& now) {
                           return now.resolution ? ResolveResult::Recorded : ResolveResult::NotResolved;
                       });
}

} // namespace readerdesk::workflows
