#include "models/domain/timeline/event_entries.h"

#include "models/domain/repair/delivery.h"
#include "models/wording/source/fields.h"
#include "models/wording/timeline/event_text.h"
#include "models/wording/times.h"

#include <map>

namespace readerdesk {
namespace {

QStringList objectsNamedBy(const StripeEvent& event) {
    const QJsonObject object = event.object();
    QStringList ids{event.objectId, event.subscriptionId, event.customerId, referencedId(object["charge"]),
                    referencedId(object["payment_intent"])};
    ids.removeAll(QString());
    ids.removeDuplicates();
    return ids;
}

TimelineEntry entryForEvent(TimelineEntry::Kind kind, const StripeEvent& event, Instant at, const Rules& rules) {
    return {.kind = kind,
            .key = event.id,
            .at = at,
            .summary = eventText(event, rules.catalogue, Zone::Local),
            .eventId = event.id,
            .related = objectsNamedBy(event),
            .event = event};
}

void warnOnEntry(TimelineEntry& entry, const QString& sentence) {
    entry.explanation += ' ' + sentence;
    if (entry.tone != Tone::Problem) {
        entry.tone = Tone::Warning;
    }
}

bool isBadNewsAboutMoney(const QString& type) {
    return type.endsWith("failed") || type.contains("refund") || type.contains("dispute");
}

std::pair<QString, Tone> standingOfRow(const WebhookRow& row, bool hasOutboxRow, const Vocabulary& vocabulary) {
    const bool noEffect = hadNoEffect(row, hasOutboxRow, vocabulary);
    const bool badNews = isBadNewsAboutMoney(row.event.type);
    switch (row.outcome) {
    case Outcome::Unprocessed: return {Tr::tr("unprocessed"), Tone::Problem};
    case Outcome::Failed: return {Tr::tr("failed"), Tone::Problem};
    case Outcome::Ignored:
        return {Tr::tr("ignored"), noEffect ? Tone::Problem : badNews ? Tone::Warning : Tone::Neutral};
    case Outcome::Handled: break;
    }
    return noEffect ? std::pair(Tr::tr("no effect"), Tone::Problem)
                    : std::pair(Tr::tr("handled"), badNews ? Tone::Warning : Tone::Good);
}

TimelineEntry webhookEntry(const WebhookRow& row, const OutboxRow* outbox, const Rules& rules) {
    TimelineEntry entry = entryForEvent(TimelineEntry::Kind::Webhook, row.event, row.at(), rules);
    entry.webhook = row;
    if (outbox) {
        entry.outbox = *outbox;
    }
    std::tie(entry.status, entry.tone) = standingOfRow(row, outbox, rules.vocabulary);
    entry.explanation = outcomeText(row, outbox, rules.vocabulary);
    entry.late = row.receivedAt - row.at() > inFlightPeriod;
    if (entry.late) {
        warnOnEntry(entry, Tr::tr("It arrived %1 late.").arg(durationText(row.receivedAt - row.at())));
    }
    if (row.payloadProblem != PayloadProblem::None) {
        warnOnEntry(entry, payloadProblemText(row.payloadProblem));
    }
    return entry;
}

TimelineEntry missingEntry(const StripeEvent& event, const ReaderFacts& facts) {
    const Instant now = facts.rules.now;
    TimelineEntry entry =
        entryForEvent(TimelineEntry::Kind::MissingEvent, event, event.created.value_or(now), facts.rules);
    if (now - entry.at < inFlightPeriod) {
        entry.status = Tr::tr("on its way");
        entry.explanation = Tr::tr("Stripe has only just made this event, and billing does not have it yet.");
        return entry;
    }
    const std::optional<Endpoint> endpoint = facts.stripe ? facts.stripe->endpoint : std::nullopt;
    QString outlook = Tr::tr("It can be resent until %1.").arg(dayText(entry.at + eventRetention));
    if (!canStillBeResent(event, now)) {
        outlook = Tr::tr("It is too old to resend.");
    } else if (endpoint && !endpoint->enabled) {
        outlook = Tr::tr("Billing's endpoint is disabled at Stripe.");
    } else if (endpoint && !endpoint->subscribesTo(event.type)) {
        outlook = Tr::tr("Billing's endpoint is not subscribed to events of this type.");
    }
    entry.status = Tr::tr("never arrived");
    entry.tone = Tone::Problem;
    entry.explanation = Tr::tr("Stripe made this event, and billing has no record of it. %1").arg(outlook);
    return entry;
}

void markOutOfOrder(QList<TimelineEntry>& entries) {
    QHash<QString, Instant> firstArrivalOfLater;
    for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
        if (!entry->webhook || !entry->event->changesSubscription() || entry->event->subscriptionId.isEmpty()) {
            continue;
        }
        const Instant arrival = entry->webhook->receivedAt;
        entry->outOfOrder = firstArrivalOfLater.value(entry->event->subscriptionId, arrival) < arrival;
        if (entry->outOfOrder) {
            warnOnEntry(*entry, Tr::tr("A newer event of this subscription had arrived before it."));
        } else {
            firstArrivalOfLater.insert(entry->event->subscriptionId, arrival);
        }
    }
}

void markStale(QList<TimelineEntry>& entries, const QList<TimelineEntry>& changes, const ReaderFacts& facts) {
    QHash<QString, std::map<Instant, MaybeInstant>> markersByWriteTime;
    for (const TimelineEntry& change : changes) {
        markersByWriteTime[change.change->subscriptionId][change.at] = change.change->marker;
    }
    for (TimelineEntry& entry : entries) {
        const auto& row = entry.webhook;
        if (!row || row->outcome != Outcome::Ignored ||
            facts.rules.vocabulary.ignoreReason(row->reason).meaning != IgnoreMeaning::Stale) {
            continue;
        }
        entry.status = Tr::tr("stale");
        const auto& markers = markersByWriteTime[row->event.subscriptionId];
        const auto later = markers.upper_bound(row->processedAt.value_or(row->receivedAt));
        if (later != markers.begin() && std::prev(later)->second > entry.at) {
            entry.lostToMarker = std::prev(later)->second;
        } else if (const SubscriptionRow* stored = facts.stored.row(row->event.subscriptionId);
                   stored && later == markers.end() && stored->marker > entry.at) {
            entry.lostToMarker = stored->marker;
        }
    }
}

/// Where nothing orders two events of one second, their arrival does.
QList<TimelineEntry> inOrderOfHappening(QList<TimelineEntry> entries) {
    using Place = std::pair<StripeEvent, qsizetype>;
    QList<Place> places;
    for (const TimelineEntry& entry : std::as_const(entries)) {
        places.append({*entry.event, places.size()});
        places.last().first.created = entry.at;
    }
    sortForReplay(places, &Place::first);
    QList<TimelineEntry> sorted;
    sorted.reserve(entries.size());
    for (const Place& place : std::as_const(places)) {
        sorted.append(std::move(entries[place.second]));
    }
    return sorted;
}

} // namespace

QList<TimelineEntry> eventEntries(const ReaderFacts& facts, const QList<TimelineEntry>& changes) {
    QHash<QString, const OutboxRow*> outboxByEvent;
    for (const OutboxRow& row : facts.stored.outbox) {
        outboxByEvent.insert(row.eventId, &row);
    }
    QList<const WebhookRow*> arrivals;
    for (const WebhookRow& row : facts.stored.webhooks) {
        arrivals.append(&row);
    }
    std::stable_sort(arrivals.begin(), arrivals.end(),
                     [](const auto* left, const auto* right) { return left->receivedAt < right->receivedAt; });

    QList<TimelineEntry> entries;
    entries.reserve(arrivals.size());
    for (const WebhookRow* row : std::as_const(arrivals)) {
        entries.append(webhookEntry(*row, outboxByEvent.value(row->event.id), facts.rules));
    }
    for (const StripeEvent& event : facts.missingEvents()) {
        entries.append(missingEntry(event, facts));
    }
    entries = inOrderOfHappening(std::move(entries));
    markOutOfOrder(entries);
    markStale(entries, changes, facts);
    return entries;
}

} // namespace readerdesk
