#include "models/domain/pipeline/traced_event.h"

namespace readerdesk {
namespace {

bool leavesNoAccess(const EventDigest& event, const AccessRule& rule) {
    return StripeEvent{.type = event.type}.deletesSubscription() ||
           (!event.status.isEmpty() && !rule.statuses.contains(event.status));
}

Mend mendOf(const EventDigest& event, const SubscriptionRow* row, const TraceFacts& facts) {
    if (!row || !event.changesSubscription()) {
        return Mend::None;
    }
    if (facts.repairedAt.value(row->stripeId, Instant::min()) > event.created) {
        return Mend::Repair;
    }
    return row->marker > event.created ? Mend::LaterEvent : Mend::None;
}

} // namespace

EventDigest EventDigest::of(const StripeEvent& event, const Vocabulary& vocabulary) {
    return {.id = event.id,
            .type = event.type,
            .created = event.created.value_or(Instant()),
            .clues = cluesOf(event, vocabulary),
            .apiVersion = event.apiVersion,
            .status = event.changesSubscription() ? event.object()["status"].toString() : QString(),
            .pending = event.pendingWebhooks > 0};
}

bool EventDigest::changesSubscription() const {
    return StripeEvent{.type = type}.changesSubscription();
}

QSet<QString> subscriptionsSeenToEnd(const QList<TracedEvent>& events, const AccessRule& rule) {
    const auto order = [](const EventDigest& event) {
        return StripeEvent{.type = event.type, .created = event.created};
    };
    QHash<QString, const EventDigest*> latest;
    for (const TracedEvent& traced : events) {
        if (traced.event.changesSubscription()) {
            const EventDigest*& known = latest[traced.event.clues.subscriptionId];
            if (!known || happenedBefore(order(*known), order(traced.event))) {
                known = &traced.event;
            }
        }
    }
    QSet<QString> ended;
    for (const EventDigest* event : std::as_const(latest)) {
        if (leavesNoAccess(*event, rule)) {
            ended.insert(event->clues.subscriptionId);
        }
    }
    return ended;
}

void traceToReader(TracedEvent& traced, const TraceFacts& facts, const QSet<QString>& seenToEnd, const Rules& rules) {
    if (const auto found = facts.resolutions.constFind(traced.event.id); found != facts.resolutions.cend()) {
        traced.resolution = *found;
    }
    const Reader* reader = facts.owners.ownerOf(traced.event.clues);
    if (!reader) {
        return;
    }
    const QString& subscriptionId = traced.event.clues.subscriptionId;
    const QList<SubscriptionRow> rows = facts.rowsByReader.value(reader->id);
    const auto found = std::ranges::find(rows, subscriptionId, &SubscriptionRow::stripeId);
    const SubscriptionRow* row = found == rows.end() ? nullptr : &*found;
    traced.readerId = reader->id;
    traced.readerEmail = reader->email;
    traced.mend = mendOf(traced.event, row, facts);

    const auto runsOn = [&](const SubscriptionRow& each) {
        const bool overtaken = &each == row && traced.mend != Mend::None;
        return !each.state.isCanceled() && (overtaken || !seenToEnd.contains(each.stripeId));
    };
    const bool neverStored = !row && !subscriptionId.isEmpty() && !seenToEnd.contains(subscriptionId);
    if (rules.access.grantsAny(rows, rules.now)) {
        traced.access = ReaderAccess::HasAccess;
    } else {
        traced.access =
            neverStored || std::ranges::any_of(rows, runsOn) ? ReaderAccess::LockedOut : ReaderAccess::NoAccess;
    }
}

bool hadNoEffect(const QString& type, const Receipt& receipt, const Vocabulary& vocabulary) {
    return hadNoEffect(WebhookRow{.event = {.type = type}, .outcome = receipt.outcome, .reason = receipt.reason},
                       receipt.hasOutboxRow, vocabulary);
}

bool locksOut(const TracedEvent& traced) {
    return traced.access == ReaderAccess::LockedOut && traced.mend == Mend::None && !traced.resolution;
}

ReaderCounts countReaders(const QList<TracedEvent>& events) {
    QSet<ReaderId> readers;
    QSet<ReaderId> lockedOut;
    for (const TracedEvent& traced : events) {
        if (!traced.readerId.isEmpty()) {
            readers.insert(traced.readerId);
        }
        if (locksOut(traced)) {
            lockedOut.insert(traced.readerId);
        }
    }
    return {readers.size(), lockedOut.size()};
}

QString lockedOutText(const ReaderCounts& counts) {
    return counts.lockedOut == 0 ? Tr::tr("No known reader is locked out by them.")
                                 : counted(counts.lockedOut, Tr::tr("%1 of their readers is locked out now."),
                                           Tr::tr("%1 of their readers are locked out now."));
}

qint64 countUnresolved(const QList<TracedEvent>& events) {
    return std::ranges::count_if(events, [](const TracedEvent& traced) { return !traced.resolution; });
}

QString codeOf(ReaderAccess access) {
    static const QStringList codes = {"unknown", "has_access", "no_access", "locked_out"};
    return codes[static_cast<int>(access)];
}

QString accessText(ReaderAccess access) {
    switch (access) {
    case ReaderAccess::HasAccess: return Tr::tr("Has access");
    case ReaderAccess::NoAccess: return Tr::tr("No access");
    case ReaderAccess::LockedOut: return Tr::tr("Locked out");
    case ReaderAccess::NoReader: break;
    }
    return Tr::tr("Unknown");
}

Tone accessTone(ReaderAccess access) {
    if (access == ReaderAccess::LockedOut) {
        return Tone::Problem;
    }
    return access == ReaderAccess::HasAccess ? Tone::Good : Tone::Neutral;
}

QString sequelText(const TracedEvent& traced) {
    if (traced.resolution) {
        return Tr::tr("Resolved");
    }
    if (traced.mend == Mend::None) {
        return {};
    }
    return traced.mend == Mend::Repair ? Tr::tr("Harmless: repaired") : Tr::tr("Harmless: overtaken");
}

} // namespace readerdesk
