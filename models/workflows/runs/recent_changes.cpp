#include "models/workflows/runs/recent_changes.h"

#include "models/domain/reader/event_search.h"

namespace readerdesk::workflows {
namespace {

/// Those that name a subscription, newest first.
void forEachEventPage(const Context& context, Instant from, const QStringList& types,
                      const std::function<void(const QList<StripeEvent>&)>& visit) {
    const stripe::EventFilter filter{.from = from, .types = types};
    context.stripe().forEachPage("/v1/events", filter.form(), [&](const stripe::Page& page) {
        QList<StripeEvent> events;
        std::ranges::transform(page.objects, std::back_inserter(events), StripeEvent::fromJson);
        events.removeIf([](const StripeEvent& event) { return event.subscriptionId.isEmpty(); });
        std::stable_sort(events.rbegin(), events.rend(), happenedBefore);
        visit(events);
        return true;
    });
}

void keepEventsOf(const QSet<QString>& wanted, const QList<StripeEvent>& events, EventsRead& kept) {
    for (const StripeEvent& event : events) {
        if (!event.changesSubscription() || !wanted.contains(event.subscriptionId)) {
            continue;
        }
        if (kept.bySubscription.size() < mostCausesInARun || kept.bySubscription.contains(event.subscriptionId)) {
            kept.bySubscription[event.subscriptionId].append(event);
        } else {
            kept.wholeFrom = Instant::max();
        }
    }
}

} // namespace

RecentChanges readRecentChanges(Context& context, Instant since, QSet<QString> suspect, Screening& screening) {
    RecentChanges changes{.events = {.wholeFrom = since}};
    QHash<QString, StripeEvent> latest;
    QSet<QString> ended;
    const QStringList types = subscriptionEventTypes() + QStringList{"invoice.paid", "invoice.payment_failed"};
    forEachEventPage(context, since, types, [&](const QList<StripeEvent>& events) {
        QList<StripeSubscription> carried;
        for (const StripeEvent& event : events) {
            changes.subscriptions.insert(event.subscriptionId);
            if (!event.changesSubscription() || happenedBefore(event, latest.value(event.subscriptionId))) {
                continue;
            }
            latest.insert(event.subscriptionId, {.type = event.type, .created = event.created});
            const std::optional<StripeSubscription> subscription = event.subscription();
            if (!subscription || subscription->moreItems) {
                suspect.insert(event.subscriptionId);
                continue;
            }
            carried.append(*subscription);
            if (subscription->hasEnded()) {
                ended.insert(subscription->id);
            }
        }
        for (const StripeSubscription& subscription : screening.differingAmong(carried)) {
            suspect.insert(subscription.id);
        }
        keepEventsOf(suspect, events, changes.events);
        context.report({Tr::tr("Reading the last 7 days' changes at Stripe"), changes.subscriptions.size()});
    });
    for (const QString& id : ended.subtract(suspect)) {
        screening.takeOnTrust(id);
    }
    changes.subscriptions.unite(suspect);
    return changes;
}

QSet<QString> subscriptionsChangedSince(const Context& context, Instant since) {
    QSet<QString> ids;
    forEachEventPage(context, since, subscriptionEventTypes(), [&](const QList<StripeEvent>& events) {
        for (const StripeEvent& event : events) {
            ids.insert(event.subscriptionId);
        }
    });
    return ids;
}

} // namespace readerdesk::workflows
