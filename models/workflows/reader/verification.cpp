#include "models/workflows/reader/verification.h"

#include "models/core/parallel.h"
#include "models/domain/reader/event_search.h"
#include "models/store/source/common_reads.h"
#include "models/store/source/reader_reads.h"
#include "models/workflows/reader/stripe_side.h"

namespace readerdesk::workflows {
namespace {

constexpr int maxWindows = 6;
constexpr int pagesPerWindow = 2;
constexpr int undeliveredPages = 4;
constexpr int generalPages = 12;
constexpr int maxCustomersForMoney = 3;
constexpr int maxCustomersWithSameEmail = 8;

template <typename Work>
auto inBackground(Work work) {
    return std::async(std::launch::async, std::move(work));
}

/// Runs `step`. Trouble with Stripe gives a sentence, `what` and the reason, in place of an exception.
void orLeaveGap(StripeFacts& facts, const QString& what, const std::function<void()>& step) {
    try {
        step();
    } catch (const Failure& failure) {
        if (!stripe::isStripeTrouble(failure)) {
            throw;
        }
        facts.gaps.append(what + ' ' + failure.message);
    }
}

struct EventsFound {
    QList<StripeEvent> events; ///< Oldest first
    bool complete = false;
    QString trouble; ///< Why Stripe did not answer
};

/// The reader's events among the first pages. It ends early once `isEnough`.
EventsFound scanEvents(const Context& context, const ReaderFacts& facts, const stripe::EventFilter& filter, int pages,
                       const std::function<bool(const QList<StripeEvent>&)>& isEnough) {
    EventsFound found;
    try {
        found.complete = context.stripe().forEachPage("/v1/events", filter.form(), [&](const stripe::Page& page) {
            for (const QJsonObject& json : page.objects) {
                if (StripeEvent event = StripeEvent::fromJson(json);
                    concernsReader(event, facts) && !facts.stored.webhook(event.id)) {
                    found.events.prepend(std::move(event));
                }
            }
            return --pages > 0 && !isEnough(found.events);
        });
    } catch (const Failure& failure) {
        if (!stripe::isStripeTrouble(failure)) {
            throw;
        }
        found.trouble = failure.message;
    }
    return found;
}

EventsFound scanWindow(const Context& context, const ReaderFacts& facts, const EventWindow& window) {
    const auto scan = [&](const EventWindow& part) {
        return scanEvents(context, facts, {part.from, part.until, part.types}, pagesPerWindow,
                          std::not_fn(&QList<StripeEvent>::isEmpty));
    };
    const EventsFound found = scan(window);
    return found.complete || !found.events.isEmpty() || !found.trouble.isEmpty() ? found : scan(window.narrowed());
}

/// Lost events that did no harm, or none that lasted, are at no moment that an object names.
EventsFound scanUndelivered(const Context& context, const ReaderFacts& facts) {
    const std::optional<EventWindow> window = wholeHistoryWindow(facts);
    return window ? scanEvents(context, facts, {window->from, window->until, window->types, true}, pagesPerWindow,
                               [](const QList<StripeEvent>&) { return false; })
                  : EventsFound();
}

/// False if Stripe failed, and asking it further would only keep someone waiting.
bool keepEvents(StripeFacts& facts, const QList<EventsFound>& results) {
    QString trouble;
    for (const EventsFound& found : results) {
        facts.eventsWithoutRow += found.events;
        trouble = trouble.isEmpty() ? found.trouble : trouble;
    }
    if (!trouble.isEmpty()) {
        facts.gaps.append(Tr::tr("Events that never reached billing may not be shown.") + ' ' + trouble);
        facts.gaps.removeDuplicates();
    }
    return trouble.isEmpty();
}

bool searchWindows(const Context& context, ReaderFacts& facts, const QList<EventWindow>& windows, Depth depth) {
    std::future<EventsFound> undelivered;
    if (depth == Depth::Timeline) {
        undelivered = inBackground([&] { return scanUndelivered(context, facts); });
    }
    QList<EventsFound> results =
        mapInParallel(windows.mid(0, maxWindows), context.stop(),
                      [&](const EventWindow& window) { return scanWindow(context, facts, window); });
    if (undelivered.valid()) {
        results.append(undelivered.get());
    }
    return keepEvents(*facts.stripe, results);
}

/// For a change at a moment that no object names: first among undelivered events, which are few, then among all.
/// Gives whether it read all that could matter.
bool searchWholeList(const Context& context, ReaderFacts& facts, const QList<Change>& changes) {
    const auto explains = [&](const QList<StripeEvent>& events) {
        ReaderFacts withThem = facts;
        withThem.stripe->eventsWithoutRow += events;
        return !events.isEmpty() && !unexplainedSince(changes, withThem);
    };
    bool complete = true;
    for (const bool undeliveredOnly : {true, false}) {
        if (const MaybeInstant since = unexplainedSince(changes, facts)) {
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

/// Disputed or refunded charges that no stored event names. Billing may hold rows about them all the same.
QStringList unseenTroubledCharges(const ReaderFacts& facts) {
    QStringList ids;
    for (const StripeCharge& charge : facts.stripe->charges) {
        const auto namesIt = [&](const WebhookRow& row) {
            return row.event.objectId == charge.id || referencedId(row.event.object()["charge"]) == charge.id;
        };
        if ((charge.disputed || charge.refunded) && std::ranges::none_of(facts.stored.webhooks, namesIt)) {
            ids << charge.id << charge.paymentIntentId;
        }
    }
    ids.removeAll(QString());
    return ids;
}

void readMoney(const Context& context, const QStringList& customers, StripeFacts& into) {
    auto charges = inBackground([&] {
        return flattened(mapInParallel(customers, context.stop(),
                                       [&](const QString& id) { return context.stripe().recentCharges(id); }));
    });
    orLeaveGap(into, Tr::tr("Invoices were not checked."), [&] {
        into.invoices += flattened(mapInParallel(
            customers, context.stop(), [&](const QString& id) { return context.stripe().recentInvoices(id); }));
    });
    orLeaveGap(into, Tr::tr("Refunds and disputes were not checked."), [&] { into.charges += charges.get(); });
}

void readFirstWave(Context& context, ReaderFacts& facts) {
    const QStringList customers = customersOf(facts.stored).mid(0, maxCustomersForMoney);
    StripeFacts money;
    auto reading = inBackground([&] { readMoney(context, customers, money); });
    StripeFacts found = readStripeSubscriptions(context, facts.stored);
    reading.get();
    if (customers.isEmpty()) {
        readMoney(context, found.customers.mid(0, maxCustomersForMoney), money);
    }
    found.invoices = money.invoices;
    found.charges = money.charges;
    found.gaps = money.gaps;
    facts.stripe = found;
}

std::future<QList<StripeCustomer>> askForSameEmail(const Context& context, const Reader& reader) {
    return inBackground([&context, email = reader.email.trimmed()] {
        return email.isEmpty() ? QList<StripeCustomer>() : context.stripe().customersByEmail(email);
    });
}

/// Someone whom nothing entitles may have paid under a customer that billing does not know.
void lookForOtherCustomers(Context& context, ReaderFacts& facts, QStringList customers,
                           std::future<QList<StripeCustomer>> sameEmail) {
    orLeaveGap(*facts.stripe, Tr::tr("Other Stripe customers with this email address were not checked."), [&] {
        QList<StripeCustomer> found = sameEmail.get();
        std::ranges::sort(found, std::greater(), &StripeCustomer::created);
        if (found.size() > maxCustomersWithSameEmail) {
            facts.stripe->gaps.append(
                Tr::tr("Of %1 Stripe customers with this email address, only the newest %2 were checked.")
                    .arg(found.size())
                    .arg(maxCustomersWithSameEmail));
        }
        std::ranges::transform(found.mid(0, maxCustomersWithSameEmail), std::back_inserter(customers),
                               &StripeCustomer::id);
    });
    orLeaveGap(*facts.stripe, Tr::tr("Other Stripe customers' subscriptions were not read."),
               [&] { addCustomers(context, facts.stored, customers, *facts.stripe); });
}

/// Gives whether an event that was found has a row by now.
bool findEventsAndEndpoint(Context& context, ReaderFacts& facts, const QList<Change>& changes, Depth depth) {
    QList<EventWindow> windows = windowsForChanges(changes, facts);
    if (depth == Depth::Timeline) {
        for (const EventWindow& window : windowsForUnrecordedMoments(facts)) {
            const auto covers = [&](const EventWindow& each) {
                return each.types == window.types && each.from <= window.from && each.until >= window.until;
            };
            if (std::ranges::none_of(windows, covers)) {
                windows.append(window);
            }
        }
    }
    const bool mayLackEvents =
        !windows.isEmpty() || unexplainedSince(changes, facts) || !facts.missingEvents().isEmpty();
    const bool mayResend = std::ranges::any_of(
        facts.stored.webhooks, [](const WebhookRow& row) { return row.outcome == Outcome::Unprocessed; });
    std::future<Endpoint> endpoint;
    if (!facts.stripe->endpoint && !changes.isEmpty() && (mayLackEvents || mayResend)) {
        endpoint = inBackground([&context, id = context.endpointId()] { return context.stripe().endpoint(id); });
    }
    const bool complete = searchWindows(context, facts, windows, depth) && searchWholeList(context, facts, changes);
    facts.stripe->eventSearchCut = !complete && unexplainedSince(changes, facts);
    if (endpoint.valid()) {
        orLeaveGap(*facts.stripe, Tr::tr("Our endpoint's settings were not checked."),
                   [&] { facts.stripe->endpoint = endpoint.get(); });
    }
    return dropRecordedEvents(context, facts.stripe->eventsWithoutRow);
}

} // namespace

void lookForSameEmail(Context& context, ReaderFacts& facts) {
    lookForOtherCustomers(context, facts, {}, askForSameEmail(context, facts.stored.reader));
}

void searchForCauses(Context& context, ReaderFacts& facts, const QList<Change>& changes) {
    findEventsAndEndpoint(context, facts, changes, Depth::Verdict);
}

void verifyFacts(Context& context, ReaderFacts& facts, Depth depth) {
    requireReadersMode(context, facts.stored);
    readFirstWave(context, facts);

    const Reader reader = facts.stored.reader;
    std::future<QStringList> naming;
    std::future<QList<StripeCustomer>> sameEmail;
    if (!stripeGrantsAny(facts.stripe->subscriptions, facts.rules)) {
        naming = inBackground([&] { return customersNamingReader(context, reader); });
        sameEmail = askForSameEmail(context, reader);
    }
    bool arrived = findEventsAndEndpoint(context, facts, compare(facts.sides(), facts.rules).changes, depth);
    if (naming.valid()) {
        const qsizetype known = facts.stripe->subscriptions.size();
        QStringList customers;
        orLeaveGap(*facts.stripe, Tr::tr("Subscriptions under other Stripe customers were not looked for."),
                   [&] { customers = naming.get(); });
        lookForOtherCustomers(context, facts, customers, std::move(sameEmail));
        if (facts.stripe->subscriptions.size() > known) {
            arrived |=
                findEventsAndEndpoint(context, facts, compare(facts.sides(), facts.rules).changes, Depth::Verdict);
        }
    }
    // Nothing is written on these facts, so billing's side may be read again after Stripe's.
    if (const QStringList charges = unseenTroubledCharges(facts); arrived || !charges.isEmpty()) {
        facts.stored = store::readStoredFacts(context.store(), context.installation(), reader, charges);
    }
}

} // namespace readerdesk::workflows
