#include "models/workflows/reader/lost_events.h"

#include "models/core/parallel.h"
#include "models/domain/reader/event_search.h"
#include "models/domain/repair/delivery.h"
#include "models/domain/repair/policy.h"
#include "models/store/source/common_reads.h"
#include "models/workflows/reader/gaps.h"
#include "models/workflows/session/endpoints.h"

namespace readerdesk::workflows {
namespace {

constexpr int maxWindows = 6;
constexpr int pagesPerWindow = 2;
constexpr int undeliveredPages = 4;
constexpr int generalPages = 12;

struct EventsFound {
    QList<StripeEvent> events; ///< Oldest first
    bool complete = false;
    QList<Gap> gaps;
};

/// The reader's events among the first pages. It ends early once `isEnough`.
EventsFound scanEvents(const Context& context, const ReaderFacts& facts, const stripe::EventFilter& filter, int pages,
                       const std::function<bool(const QList<StripeEvent>&)>& isEnough) {
    QSet<QString> stored;
    for (const WebhookRow& row : facts.stored.webhooks) {
        stored.insert(row.event.id);
    }
    const ReadersEvents readers(facts);
    EventsFound found;
    orLeaveGap(found.gaps, Gap::Subject::Events, [&] {
        found.complete = context.stripe().forEachPage("/v1/events", filter.form(), [&](const stripe::Page& page) {
            for (const QJsonObject& json : page.objects) {
                if (StripeEvent event = StripeEvent::fromJson(json);
                    readers.include(event) && !stored.contains(event.id)) {
                    found.events.prepend(std::move(event));
                }
            }
            return --pages > 0 && !isEnough(found.events);
        });
    });
    return found;
}

EventsFound scanWindow(const Context& context, const ReaderFacts& facts, const EventWindow& window) {
    const auto scan = [&](const EventWindow& part) {
        return scanEvents(context, facts, {part.from, part.until, part.types}, pagesPerWindow,
                          std::not_fn(&QList<StripeEvent>::isEmpty));
    };
    const EventsFound found = scan(window);
    return found.complete || !found.events.isEmpty() || !found.gaps.isEmpty() ? found : scan(window.narrowed());
}

/// Lost events that did no harm, or none that lasted, are at no moment that an object names.
EventsFound scanHistory(const Context& context, const ReaderFacts& facts, bool undeliveredOnly) {
    const std::optional<EventWindow> window = wholeHistoryWindow(facts);
    return window ? scanEvents(context, facts, {window->from, window->until, window->types, undeliveredOnly},
                               pagesPerWindow, [](const QList<StripeEvent>&) { return false; })
                  : EventsFound();
}

/// False if Stripe failed, and asking it further would only keep someone waiting.
bool keepEvents(StripeFacts& facts, const QList<EventsFound>& results) {
    QList<Gap> gaps;
    for (const EventsFound& found : results) {
        facts.eventsWithoutRow += found.events;
        gaps += found.gaps;
    }
    if (!gaps.isEmpty() && !facts.gaps.contains(gaps.first())) {
        facts.gaps.append(gaps.first());
    }
    return gaps.isEmpty();
}

bool searchWindows(const Context& context, ReaderFacts& facts, const QList<EventWindow>& windows, bool harmlessToo) {
    Task undelivered(context.stop(), [&](const std::stop_token& /*stop*/) {
        return harmlessToo ? scanHistory(context, facts, true) : EventsFound();
    });
    // Without a full log, Stripe's list is also the only record of the events that did arrive.
    Task latest(context.stop(), [&](const std::stop_token& /*stop*/) {
        return harmlessToo && !hasFullLog(facts.rules.vocabulary) ? scanHistory(context, facts, false) : EventsFound();
    });
    QList<EventsFound> results = mapInParallel(
        windows, context.stop(), [&](const EventWindow& window) { return scanWindow(context, facts, window); });
    results << undelivered.get() << latest.get();
    return keepEvents(*facts.stripe, results);
}

/// For a change at a moment that no object names: first among undelivered events, which are few, then among all.
/// Gives whether it read all that could matter.
bool searchWholeList(const Context& context, ReaderFacts& facts, const QList<Change>& changes) {
    const auto explains = [&](const QList<StripeEvent>& events) {
        ReaderFacts withThem = facts;
        withThem.stripe->eventsWithoutRow += events;
        return !events.isEmpty() && !unexplainedSince(changes, CaseFile(withThem));
    };
    bool complete = true;
    for (const bool undeliveredOnly : {true, false}) {
        if (const MaybeInstant since = unexplainedSince(changes, CaseFile(facts))) {
            const EventsFound found =
                scanEvents(context, facts, {*since, {}, subscriptionEventTypes(), undeliveredOnly},
                           undeliveredOnly ? undeliveredPages : generalPages, explains);
            if (!keepEvents(*facts.stripe, {found})) {
                return false;
            }
            complete = found.complete;
        }
    }
    return complete;
}

/// An event may have arrived while Stripe was being asked, or lie beyond the history that was read.
bool dropRecordedEvents(const Context& context, QList<StripeEvent>& events) {
    QStringList ids;
    std::ranges::transform(events, std::back_inserter(ids), &StripeEvent::id);
    const QSet<QString> recorded = store::readRecordedEvents(context.store(), ids);
    return events.removeIf([&](const StripeEvent& event) { return recorded.contains(event.id); }) > 0;
}

QList<EventWindow> windowsToSearch(const QList<Change>& changes, const ReaderFacts& facts, bool harmlessToo) {
    QList<EventWindow> windows = windowsForChanges(changes, CaseFile(facts)).mid(0, maxWindows);
    for (const EventWindow& window : harmlessToo ? windowsForUnrecordedMoments(facts) : QList<EventWindow>()) {
        const auto covers = [&](const EventWindow& each) {
            return each.types == window.types && each.from <= window.from && each.until >= window.until;
        };
        if (windows.size() < maxWindows && std::ranges::none_of(windows, covers)) {
            windows.append(window);
        }
    }
    return windows;
}

} // namespace

bool findLostEvents(Context& context, ReaderFacts& facts, bool harmlessToo) {
    const QList<Change> changes = decide(facts.sides(), facts.rules).allChanges();
    if (changes.isEmpty() && !harmlessToo) {
        return false;
    }
    const QList<EventWindow> windows = windowsToSearch(changes, facts, harmlessToo);
    const bool mayLackEvents =
        !windows.isEmpty() || unexplainedSince(changes, CaseFile(facts)) || !facts.rowlessEvents().isEmpty();
    const bool mayResend = std::ranges::any_of(facts.stored.webhooks, [&](const WebhookRow& row) {
        return row.outcome != Outcome::Handled && wouldRun(row, facts.rules.vocabulary.traits);
    });
    // Without a full log, what Stripe says of a delivery is about the site only if no other endpoint takes the event.
    const bool needsOthers =
        harmlessToo && !hasFullLog(facts.rules.vocabulary) && !facts.stripe->subscriptions.isEmpty();
    const bool needsEndpoint =
        !facts.stripe->endpoint && (needsOthers || (!changes.isEmpty() && (mayLackEvents || mayResend)));
    Task endpoints(context.stop(), [&context, needsEndpoint, needsOthers,
                                    id = context.endpointId()](const std::stop_token& /*stop*/) {
        if (!needsEndpoint) {
            return std::optional<Endpoints>();
        }
        const Endpoint named = context.stripe().endpoint(id);
        const Endpoint ours = named.replacedBy.isEmpty() ? named : context.stripe().endpoint(named.replacedBy);
        return std::optional(needsOthers ? withOtherEndpoints(context, ours) : Endpoints{ours});
    });
    const bool complete =
        searchWindows(context, facts, windows, harmlessToo) && searchWholeList(context, facts, changes);
    facts.stripe->eventSearchCut = !complete && unexplainedSince(changes, CaseFile(facts));
    orLeaveGap(facts.stripe->gaps, Gap::Subject::Endpoint, [&] {
        if (const std::optional<Endpoints> read = endpoints.get()) {
            facts.stripe->endpoint = read->ours;
            facts.stripe->otherEndpoints = read->others;
        }
    });
    return dropRecordedEvents(context, facts.stripe->eventsWithoutRow);
}

} // namespace readerdesk::workflows
