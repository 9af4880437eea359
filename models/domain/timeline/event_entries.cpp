#include "models/domain/timeline/event_entries.h"

#include "models/domain/repair/delivery.h"
#include "models/domain/source/evidence.h"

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

TimelineEntry entryForEvent(TimelineEntry::Kind kind, const StripeEvent& event, Instant at) {
    return {
        .kind = kind, .key = event.id, .at = at, .eventId = event.id, .related = objectsNamedBy(event), .event = event};
}

void warnOnEntry(TimelineEntry& entry) {
    if (entry.tone != Tone::Problem) {
        entry.tone = Tone::Warning;
    }
}

bool isBadNewsAboutMoney(const QString& type) {
    return type.endsWith("failed") || type.contains("refund") || type.contains("dispute");
}

std::pair<EntryStatus, Tone> standingOfRow(const WebhookRow& row, bool hasOutboxRow, const Vocabulary& vocabulary) {
    const bool noEffect = hadNoEffect(row, hasOutboxRow, vocabulary);
    const bool badNews = isBadNewsAboutMoney(row.event.type);
    switch (row.outcome) {
    case Outcome::Unprocessed: return {EntryStatus::Unprocessed, Tone::Problem};
    case Outcome::Failed: return {EntryStatus::Failed, Tone::Problem};
    case Outcome::Ignored:
        return {EntryStatus::Ignored, noEffect ? Tone::Problem : badNews ? Tone::Warning : Tone::Neutral};
    case Outcome::Handled: break;
    }
    return noEffect ? std::pair(EntryStatus::NoEffect, Tone::Problem)
                    : std::pair(EntryStatus::Handled, badNews ? Tone::Warning : Tone::Good);
}

TimelineEntry webhookEntry(const WebhookRow& row, const OutboxRow* outbox, const Rules& rules) {
    TimelineEntry entry = entryForEvent(TimelineEntry::Kind::Webhook, row.event, row.at());
    entry.webhook = row;
    if (outbox) {
        entry.outbox = *outbox;
    }
    std::tie(entry.status, entry.tone) = standingOfRow(row, outbox, rules.vocabulary);
    entry.late = row.receivedAt - row.at() > inFlightPeriod;
    if (entry.late || row.payloadProblem != PayloadProblem::None) {
        warnOnEntry(entry);
    }
    return entry;
}

ResendOutlook resendOutlookOf(const StripeEvent& event, const ReaderFacts& facts) {
    if (!canStillBeResent(event, facts.rules.now)) {
        return ResendOutlook::TooOld;
    }
    if (!facts.stripe || !facts.stripe->endpoint) {
        return ResendOutlook::Possible;
    }
    if (!facts.stripe->endpoint->enabled) {
        return ResendOutlook::EndpointDisabled;
    }
    return facts.stripe->endpoint->subscribesTo(event.type) ? ResendOutlook::Possible : ResendOutlook::NotSubscribed;
}

TimelineEntry missingEntry(const StripeEvent& event, const ReaderFacts& facts) {
    const Instant now = facts.rules.now;
    TimelineEntry entry = entryForEvent(TimelineEntry::Kind::MissingEvent, event, event.created.value_or(now));
    const bool fresh = now - entry.at < inFlightPeriod;
    // Without a full log, a delivery that the site answered with an error looks the same as one that never came.
    const EntryStatus lost = hasFullLog(facts.rules.vocabulary) ? EntryStatus::NeverArrived : EntryStatus::Undelivered;
    entry.status = fresh ? EntryStatus::OnItsWay : lost;
    entry.tone = fresh ? Tone::Neutral : Tone::Problem;
    entry.outlook = resendOutlookOf(event, facts);
    return entry;
}

TimelineEntry unloggedEntry(const StripeEvent& event, const ReaderFacts& facts) {
    TimelineEntry entry =
        entryForEvent(TimelineEntry::Kind::UnloggedEvent, event, event.created.value_or(facts.rules.now));
    const std::optional<Endpoint>& endpoint = facts.stripe->endpoint;
    const bool delivered =
        event.pendingWebhooks == 0 && endpoint && endpoint->enabled && endpoint->subscribesTo(event.type);
    entry.status = delivered ? EntryStatus::Delivered : EntryStatus::Unlogged;
    entry.tone = isBadNewsAboutMoney(event.type) ? Tone::Warning : Tone::Neutral;
    return entry;
}

void markSuperseded(QList<TimelineEntry>& entries, const ReaderFacts& facts) {
    const Traits& traits = facts.rules.vocabulary.traits;
    const RowIndex rows(facts.stored.rows, facts.rules);
    for (TimelineEntry& entry : entries) {
        const bool unfinished = entry.status == EntryStatus::Failed || entry.status == EntryStatus::Unprocessed;
        const SubscriptionRow* row = rows.byStripeId(entry.event->subscriptionId);
        // Then it was our write that moved the row on, and the failure is what made that necessary.
        const auto mendedIt = [&](const LedgerChange& each) {
            const Instant arrival = entry.webhook->receivedAt;
            return each.subscriptionId == entry.event->subscriptionId && each.at > arrival &&
                   each.beforeSince <= arrival;
        };
        if (unfinished && traits.writesFrom == WritesFrom::FreshRead && entry.event->changesSubscription() && row &&
            absorbedUntil(*row, traits) > entry.webhook->receivedAt &&
            std::ranges::none_of(facts.stored.changes, mendedIt)) {
            entry.status = EntryStatus::Superseded;
            entry.tone = Tone::Neutral;
        }
    }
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
            warnOnEntry(*entry);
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
        entry.status = EntryStatus::Stale;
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
    for (const RowlessEvent& each : facts.rowlessEvents()) {
        entries.append(each.missing ? missingEntry(each.event, facts) : unloggedEntry(each.event, facts));
    }
    entries = inOrderOfHappening(std::move(entries));
    markOutOfOrder(entries);
    markStale(entries, changes, facts);
    markSuperseded(entries, facts);
    return entries;
}

} // namespace readerdesk
