#include "models/workflows/pipeline/compare_events.h"

#include "models/domain/pipeline/event_sequel.h"
#include "models/workflows/pipeline/payers.h"
#include "models/workflows/pipeline/trace_events.h"
#include "models/workflows/session/endpoints.h"

namespace readerdesk::workflows {
namespace {

/// For the subscriptions that look wrong, an event for each status that has changed at Stripe since `known`.
QList<EventDigest> statusChangesSince(Context& context, const QList<TracedEvent>& events, QList<EventDigest> known) {
    QHash<QString, OwnerClues> suspects;
    for (const TracedEvent& traced : events) {
        if ((traced.lacksEffect || traced.isLockedOut()) && !traced.event.clues.subscriptionId.isEmpty()) {
            suspects.insert(traced.event.clues.subscriptionId, traced.event.clues);
        }
    }
    std::ranges::sort(known, {}, &EventDigest::created);
    QHash<QString, QString> lastStatus;
    for (const EventDigest& event : std::as_const(known)) {
        lastStatus.insert(event.clues.subscriptionId, event.status);
    }
    QList<EventDigest> changes;
    qint64 done = 0;
    for (const OwnerClues& clues : std::as_const(suspects)) {
        context.report({Tr::tr("Asking Stripe what has happened since"), done++, suspects.size()});
        const std::optional<StripeSubscription> subscription = context.stripe().subscription(clues.subscriptionId);
        if (subscription && subscription->status != lastStatus.value(subscription->id)) {
            changes.append({.type = "customer.subscription.updated",
                            .created = context.now(),
                            .clues = clues,
                            .status = subscription->status});
        }
    }
    return changes;
}

} // namespace

Audit beginAudit(Context& context, const TimeRange& range, const Endpoint& endpoint) {
    return {.range = range,
            .now = context.now(),
            .endpoints = withOtherEndpoints(context, endpoint),
            .site = context.vocabulary()};
}

void compareEvents(Context& context, Audit& audit, const QList<EventDigest>& listed) {
    QStringList ids;
    std::ranges::transform(listed, std::back_inserter(ids), &EventDigest::id);
    SiteEvidence evidence{gatherReceipts(context, ids)};
    QList<TracedEvent> doubtful = eventsInDoubt(audit, listed, evidence.receipts);
    traceListed(context, audit, doubtful, listed);
    for (const TracedEvent& traced : std::as_const(doubtful)) {
        if (traced.lacksEffect) {
            evidence.lackingEffect.insert(traced.event.id);
        }
    }
    audit = auditEvents(audit, listed, evidence);
}

KnownEvents traceListed(Context& context, const Audit& audit, QList<TracedEvent>& events,
                        const QList<EventDigest>& listed) {
    askStripeForPayers(context, events);
    QSet<QString> customerIds;
    for (const TracedEvent& traced : std::as_const(events)) {
        customerIds.insert(traced.event.clues.customerId);
    }
    KnownEvents known{.until = audit.now};
    std::ranges::copy_if(listed, std::back_inserter(known.events), [&](const EventDigest& event) {
        return event.changesSubscription() && customerIds.contains(event.clues.customerId);
    });
    traceEvents(context, events, known);
    // Rows that keep no time of Stripe's cannot tell a lost event from one that was overtaken after the range.
    if (oldPayloadsOverwrite(audit.site.traits) && audit.now - audit.range.until > inFlightPeriod) {
        known.events += statusChangesSince(context, events, known.events);
        traceEvents(context, events, known);
    }
    return known;
}

QList<EventDigest> recheckDeliveries(Context& context, QHash<QString, EventDigest>& events) {
    const Instant oldestListed = context.now() - eventRetention + inFlightPeriod;
    QSet<QString> unsure;
    TimeRange span{Instant::max(), Instant::min()};
    for (const EventDigest& event : std::as_const(events)) {
        if (event.fromIndex && event.pending && event.created > oldestListed) {
            unsure.insert(event.id);
            span = {std::min(span.from, event.created), std::max<Instant>(span.until, event.created + 1s)};
        }
    }
    if (unsure.isEmpty()) {
        return {};
    }
    context.report({Tr::tr("Asking Stripe which events are still undelivered")});
    const stripe::EventFilter undelivered{.from = span.from, .until = span.until, .undeliveredOnly = true};
    context.stripe().forEachPage("/v1/events", undelivered.form(), [&](const stripe::Page& page) {
        for (const QJsonObject& json : page.objects) {
            if (const StripeEvent event = StripeEvent::fromJson(json); unsure.remove(event.id)) {
                events[event.id] = EventDigest::of(event, context.vocabulary());
            }
        }
        return true;
    });
    QList<EventDigest> delivered;
    for (const QString& id : std::as_const(unsure)) {
        events[id].pending = false;
        delivered.append(events[id]);
    }
    return delivered;
}

} // namespace readerdesk::workflows
