#include "models/domain/timeline/timeline.h"

#include "models/domain/timeline/entitlement_history.h"
#include "models/domain/timeline/event_entries.h"
#include "models/domain/timeline/invoice_spans.h"
#include "models/domain/timeline/spans.h"

namespace readerdesk {
namespace {

TimelineEntry touchEntry(const Touch& touch) {
    TimelineEntry entry{.kind = TimelineEntry::Kind::Reconciliation,
                        .key = "touch:" + QString::number(touch.id),
                        .at = touch.at,
                        .status = touch.changed > 0 ? EntryStatus::Repaired : EntryStatus::NoChange,
                        .tone = touch.changed > 0 ? Tone::Good : Tone::Neutral,
                        .touch = touch};
    for (const QJsonValue hold : touch.held) {
        entry.status = EntryStatus::Held;
        entry.tone = Tone::Warning;
        entry.related << hold["subscription"].toString();
    }
    return entry;
}

TimelineEntry actionEntry(const Action& action) {
    return {.kind = TimelineEntry::Kind::Action,
            .key = "action:" + action.id,
            .at = action.at,
            .status = EntryStatus::Acted,
            .tone = resultTone(action.result),
            .related = {action.subject},
            .action = action};
}

/// Access that runs out with its period ends seconds before the event that says so arrives.
bool endsShortlyBefore(const QList<Span>& spans, Instant moment) {
    const auto later = std::ranges::upper_bound(spans, moment, {}, &Span::from);
    return later != spans.begin() && std::prev(later)->until >= moment - inFlightPeriod;
}

/// Each source is already in its own order, which settles what the clock and the kind leave open.
QList<TimelineEntry> inTimelineOrder(QList<TimelineEntry> entries) {
    using Kind = TimelineEntry::Kind;
    std::vector<std::tuple<qint64, bool, Instant, Kind, qsizetype>> order;
    order.reserve(entries.size());
    for (qsizetype index = 0; index < entries.size(); ++index) {
        const TimelineEntry& entry = entries.at(index);
        order.emplace_back(toUnix(entry.at), !entry.event, entry.at, entry.event ? Kind::Webhook : entry.kind, index);
    }
    std::ranges::sort(order);
    QList<TimelineEntry> sorted;
    sorted.reserve(entries.size());
    for (const auto& place : order) {
        sorted.append(std::move(entries[std::get<4>(place)]));
    }
    return sorted;
}

} // namespace

QString stripeIdOf(const TimelineEntry& entry) {
    return entry.event ? entry.eventId : entry.related.value(0);
}

const TimelineEntry* entryAbout(const Timeline& timeline, const QString& id) {
    if (id.isEmpty()) {
        return nullptr;
    }
    // A subscription's own news tells more about it than one of its invoices does.
    const auto rank = [&id](const TimelineEntry& entry) {
        if (!entry.isEvidenceFor(id)) {
            return 0;
        }
        return entry.key == id ? 3 : !entry.event || entry.event->objectId == id ? 2 : 1;
    };
    const auto best = std::ranges::max_element(timeline.entries.rbegin(), timeline.entries.rend(), {}, rank);
    return best == timeline.entries.rend() || rank(*best) == 0 ? nullptr : &*best;
}

Timeline buildTimeline(const ReaderFacts& facts) {
    QList<TimelineEntry> changes = entitlementEntries(facts);
    QList<TimelineEntry> entries = eventEntries(facts, changes);
    AccessHistory access = accessHistory(changes, facts);
    const QList<Span> entitled = entitledSpans(entries, facts);
    for (TimelineEntry& entry : changes) {
        if (entry.status == EntryStatus::Ended &&
            (covers(access.spans, entry.at) || !endsShortlyBefore(access.spans, entry.at))) {
            entry.status = EntryStatus::StatusChanged;
        }
    }

    entries.append(std::move(changes));
    entries.append(std::move(access.lapses));
    for (const Touch& touch : facts.stored.touches) {
        entries.append(touchEntry(touch));
    }
    for (const Action& action : facts.stored.actions) {
        // A reconciliation's touch already says who did it and why.
        if (action.kind != ActionKind::Reconcile) {
            entries.append(actionEntry(action));
        }
    }
    return {
        inTimelineOrder(std::move(entries)), invoicedTime(facts), entitled, access.spans, facts.rules, access.unseen};
}

} // namespace readerdesk
