#include "models/domain/reader/event_search.h"

#include "models/domain/reader/diagnosis.h"

namespace readerdesk {
namespace {

/// An event is made at its moment or shortly after. Stripe lists newest first, so a wider window would bury it.
constexpr auto windowLead = 5s;
constexpr auto windowLength = 2min;
/// An invoice is charged about an hour after it is made.
constexpr auto chargeDelay = 2h;

QList<StripeEvent> knownEvents(const ReaderFacts& facts) {
    QList<StripeEvent> events = facts.missingEvents();
    for (const WebhookRow& row : facts.stored.webhooks) {
        events.append(row.event);
    }
    return events;
}

Instant oldestListed(const ReaderFacts& facts) {
    return facts.rules.now - eventRetention;
}

bool isExplained(const Change& change, const ReaderFacts& facts) {
    const QList<Field> wrong = change.before ? differingFields(change.before->state, change.after)
                                             : QList{Field::Status, Field::Plan, Field::PeriodEnd};
    const StripeSubscription* subscription = facts.stripe->subscription(change.subscriptionId);
    if (!subscription) {
        return true;
    }
    bool startKnown = change.before || subscription->created < oldestListed(facts);
    // Only the latest event can have left Stripe's present state, whatever an older one carried.
    std::pair<MaybeInstant, bool> latest;
    for (const StripeEvent& event : knownEvents(facts)) {
        const std::optional<StripeSubscription> carried = event.subscription();
        if (!carried || carried->id != change.subscriptionId ||
            (change.before && event.created < change.before->marker)) {
            continue;
        }
        const QList<Field> differing = differingFields(stateAtStripe(*carried, facts.rules), change.after);
        startKnown |= event.createsSubscription();
        const bool carriesState = std::ranges::none_of(wrong, [&](Field field) { return differing.contains(field); });
        latest = std::max(latest, {event.created, carriesState});
    }
    return (startKnown && latest.second) || diagnose(change, facts).cause == Cause::ChangedOutsideBilling;
}

Instant searchStart(const Change& change, const ReaderFacts& facts) {
    const MaybeInstant marker = change.before ? change.before->marker : std::nullopt;
    return *std::max(
        {marker, facts.stripe->subscription(change.subscriptionId)->created, MaybeInstant(oldestListed(facts))});
}

QList<Instant> momentsOf(const StripeSubscription& subscription, Instant since, const ReaderFacts& facts) {
    QList<Instant> moments;
    for (const MaybeInstant moment : {subscription.created, facts.rules.catalogue.periodOf(subscription).start,
                                      subscription.canceledAt, subscription.endedAt, subscription.trialEnd}) {
        if (moment >= since - windowLength && moment <= facts.rules.now) {
            moments.append(*moment);
        }
    }
    return moments;
}

EventWindow windowAround(Instant moment) {
    return {moment - windowLead, moment + windowLength, subscriptionEventTypes()};
}

QList<EventWindow> mergedWindows(QList<EventWindow> windows) {
    std::ranges::sort(windows, std::greater(), &EventWindow::from);
    QList<EventWindow> merged;
    for (const EventWindow& window : windows) {
        if (!merged.isEmpty() && merged.last().types == window.types && window.until >= merged.last().from) {
            merged.last() = {window.from, std::max(window.until, merged.last().until), window.types};
        } else {
            merged.append(window);
        }
    }
    return merged;
}

} // namespace

EventWindow EventWindow::narrowed() const {
    return {from, from + windowLead + 2s, types};
}

QStringList subscriptionEventTypes() {
    return {"customer.subscription.created", "customer.subscription.updated", "customer.subscription.deleted"};
}

MaybeInstant unexplainedSince(const QList<Change>& changes, const ReaderFacts& facts) {
    MaybeInstant since;
    for (const Change& change : changes) {
        if (!isExplained(change, facts)) {
            since = std::min(since.value_or(Instant::max()), searchStart(change, facts));
        }
    }
    return since;
}

QList<EventWindow> windowsForChanges(const QList<Change>& changes, const ReaderFacts& facts) {
    QList<EventWindow> windows;
    for (const Change& change : changes) {
        if (!isExplained(change, facts)) {
            const StripeSubscription& subscription = *facts.stripe->subscription(change.subscriptionId);
            std::ranges::transform(momentsOf(subscription, searchStart(change, facts), facts),
                                   std::back_inserter(windows), windowAround);
        }
    }
    return mergedWindows(windows);
}

QList<EventWindow> windowsForUnrecordedMoments(const ReaderFacts& facts) {
    const QList<StripeEvent> events = knownEvents(facts);
    QList<EventWindow> windows;
    for (const StripeSubscription& subscription : facts.stripe->subscriptions) {
        for (const Instant moment : momentsOf(subscription, oldestListed(facts), facts)) {
            const EventWindow window = windowAround(moment);
            if (std::ranges::none_of(events, [&](const StripeEvent& event) {
                    return event.objectId == subscription.id && event.created >= window.from &&
                           event.created < window.until;
                })) {
                windows.append(window);
            }
        }
    }
    for (const StripeInvoice& invoice : facts.stripe->money.invoices) {
        const QString type = invoice.isPaid() ? "invoice.paid" : "invoice.payment_failed";
        const MaybeInstant moment = invoice.paidAt ? invoice.paidAt : invoice.created;
        const auto tellsOfIt = [&](const StripeEvent& event) {
            return event.objectId == invoice.id && event.type == type;
        };
        if (concernsReader({.customerId = invoice.customerId, .subscriptionId = invoice.subscriptionId}, facts) &&
            (invoice.isPaid() || invoice.attempts > 0) && moment > oldestListed(facts) &&
            std::ranges::none_of(events, tellsOfIt)) {
            windows.append({*moment - windowLead,
                            *moment + (invoice.paidAt ? Duration(windowLength) : Duration(chargeDelay)),
                            {type}});
        }
    }
    return mergedWindows(windows);
}

std::optional<EventWindow> wholeHistoryWindow(const ReaderFacts& facts) {
    const QList<StripeSubscription>& subscriptions = facts.stripe->subscriptions;
    if (subscriptions.isEmpty()) {
        return std::nullopt;
    }
    const MaybeInstant first = std::ranges::min_element(subscriptions, {}, &StripeSubscription::created)->created;
    return EventWindow{*std::max(first, MaybeInstant(oldestListed(facts))) - windowLead, facts.rules.now + windowLength,
                       facts.rules.vocabulary.actedOn.keys()};
}

bool concernsReader(const StripeEvent& event, const ReaderFacts& facts) {
    return event.subscriptionId.isEmpty() ? facts.stored.ownCustomers().contains(event.customerId)
                                          : facts.stripe->subscription(event.subscriptionId) != nullptr;
}

} // namespace readerdesk
