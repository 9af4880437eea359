#include "models/domain/reader/event_search.h"

#include "models/domain/reader/diagnosis.h"
#include "models/domain/repair/delivery.h"

namespace readerdesk {
namespace {

/// An event is made at its moment or shortly after. Stripe lists newest first, so a wider window would bury it.
constexpr auto windowLead = 5s;
constexpr auto windowLength = 2min;
/// An invoice is charged about an hour after it is made.
constexpr auto chargeDelay = 2h;

/// By the object that each is about.
QHash<QString, QList<StripeEvent>> knownEvents(const ReaderFacts& facts) {
    QHash<QString, QList<StripeEvent>> events;
    for (const RowlessEvent& each : facts.rowlessEvents()) {
        events[each.event.objectId].append(each.event);
    }
    for (const WebhookRow& row : facts.stored.webhooks) {
        events[row.event.objectId].append(row.event);
    }
    return events;
}

Instant oldestListed(const ReaderFacts& facts) {
    return facts.rules.now - eventRetention;
}

MaybeInstant absorbedBefore(const Change& change, const Rules& rules) {
    return change.before ? absorbedUntil(*change.before, rules.vocabulary.traits) : std::nullopt;
}

bool isExplained(const Change& change, const CaseFile& file) {
    const StripeSubscription* subscription = file.subscription(change.subscriptionId);
    if (!subscription) {
        return true;
    }
    const Rules& rules = file.rules();
    // A new row may be told less than the event carried.
    const SubscriptionState wanted = change.before ? change.after : stateAtStripe(*subscription, rules);
    const QList<Field> wrong = change.before ? differingFields(change.before->state, change.after)
                                             : QList{Field::Status, Field::Plan, Field::PeriodEnd};
    const MaybeInstant absorbed = absorbedBefore(change, rules);
    bool startKnown = change.before || subscription->created < oldestListed(file.facts());
    // Only the latest event can have left Stripe's present state, whatever an older one carried.
    std::pair<MaybeInstant, bool> latest;
    for (const Witness& each : file.witnessesOf(change.subscriptionId)) {
        if (!each.state || each.event.created < absorbed) {
            continue;
        }
        const QList<Field> differing = differingFields(*each.state, wanted);
        startKnown |= each.event.createsSubscription();
        // With no marker, an event that got through may be one that the row took in and has moved on from.
        const bool mayBeOld =
            each.gotThrough() && !rules.vocabulary.hasOutbox && change.before && (!absorbed || wrong.isEmpty());
        const bool carriesState = std::ranges::none_of(wrong, [&](Field field) { return differing.contains(field); });
        latest = std::max(latest, {each.event.created, carriesState && !mayBeOld});
    }
    return (startKnown && latest.second) || diagnose(change, file).cause == Cause::ChangedOutsideBilling;
}

Instant searchStart(const Change& change, const CaseFile& file) {
    return *std::max({absorbedBefore(change, file.rules()), file.subscription(change.subscriptionId)->created,
                      MaybeInstant(oldestListed(file.facts()))});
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

MaybeInstant unexplainedSince(const QList<Change>& changes, const CaseFile& file) {
    MaybeInstant since;
    for (const Change& change : changes) {
        if (!isExplained(change, file)) {
            since = std::min(since.value_or(Instant::max()), searchStart(change, file));
        }
    }
    return since;
}

QList<EventWindow> windowsForChanges(const QList<Change>& changes, const CaseFile& file) {
    QList<EventWindow> windows;
    for (const Change& change : changes) {
        if (!isExplained(change, file)) {
            const StripeSubscription& subscription = *file.subscription(change.subscriptionId);
            std::ranges::transform(momentsOf(subscription, searchStart(change, file), file.facts()),
                                   std::back_inserter(windows), windowAround);
        }
    }
    return mergedWindows(windows);
}

QList<EventWindow> windowsForUnrecordedMoments(const ReaderFacts& facts) {
    const QHash<QString, QList<StripeEvent>> events = knownEvents(facts);
    QList<EventWindow> windows;
    for (const StripeSubscription& subscription : facts.stripe->subscriptions) {
        for (const Instant moment : momentsOf(subscription, oldestListed(facts), facts)) {
            const EventWindow window = windowAround(moment);
            if (std::ranges::none_of(events.value(subscription.id), [&](const StripeEvent& event) {
                    return event.created >= window.from && event.created < window.until;
                })) {
                windows.append(window);
            }
        }
    }
    const ReadersEvents readers(facts);
    for (const StripeInvoice& invoice : facts.stripe->money.invoices) {
        const QString type = invoice.isPaid() ? "invoice.paid" : "invoice.payment_failed";
        const MaybeInstant moment = invoice.paidAt ? invoice.paidAt : invoice.created;
        const auto tellsOfIt = [&](const StripeEvent& event) { return event.type == type; };
        if (readers.include({.customerId = invoice.customerId, .subscriptionId = invoice.subscriptionId}) &&
            (invoice.isPaid() || invoice.attempts > 0) && moment > oldestListed(facts) &&
            facts.rules.vocabulary.actsOn(type) && std::ranges::none_of(events.value(invoice.id), tellsOfIt)) {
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

ReadersEvents::ReadersEvents(const ReaderFacts& facts) : m_customers(facts.stored.ownCustomers()) {
    for (const StripeSubscription& subscription : facts.stripe->subscriptions) {
        m_subscriptions.insert(subscription.id);
    }
}

bool ReadersEvents::include(const StripeEvent& event) const {
    return event.subscriptionId.isEmpty() ? m_customers.contains(event.customerId)
                                          : m_subscriptions.contains(event.subscriptionId);
}

} // namespace readerdesk
