#include "models/workflows/runs/run_causes.h"

#include "models/domain/reader/diagnosis.h"
#include "models/domain/reader/event_search.h"
#include "models/store/source/run_reads.h"

#include <span>

namespace readerdesk::workflows {
namespace {

constexpr qsizetype readersPerHistoryRead = 50;
/// What a full run may spend on Stripe's events, however many differences it has.
constexpr int pagesOfAllEvents = 30;
constexpr int pagesOfUndeliveredEvents = 20;

class CauseFinder {
public:
    CauseFinder(Context& context, Survey& found)
        : m_context(&context), m_rules(context.rules()), m_endpoint(found.endpoint), m_events(found.events),
          m_nominees(&found.nominees) {}

    void run(RunScope scope) {
        const auto hasChanges = [this](const Nominee& each) { return !compare(each.sides, m_rules).changes.isEmpty(); };
        const qsizetype unchanged = std::ssize(std::ranges::stable_partition(*m_nominees, hasChanges));
        for (Nominee& each :
             std::span(*m_nominees).first(std::min<qsizetype>(m_nominees->size() - unchanged, mostCausesInARun))) {
            m_open.append(&each);
        }
        if (m_open.isEmpty()) {
            return;
        }
        findStoredEvents(*m_context, *m_nominees, 0);
        diagnoseOpen();
        // A run over recent changes has read its events already.
        if (scope == RunScope::All && !m_open.isEmpty()) {
            searchStripe();
            diagnoseOpen();
        }
    }

    const QHash<QString, QString>& causes() const { return m_causes; }

private:
    QStringList openSubscriptions() const {
        QStringList ids;
        for (const Nominee* each : m_open) {
            std::ranges::transform(each->sides.subscriptions, std::back_inserter(ids), &StripeSubscription::id);
        }
        return ids;
    }

    /// Leaves open the readers with a change that an unread event could explain.
    void diagnoseOpen() {
        const QList<Nominee*> readers = std::exchange(m_open, {});
        for (qsizetype first = 0; first < readers.size(); first += readersPerHistoryRead) {
            m_context->report({Tr::tr("Looking for the causes"), first, readers.size()});
            const QList<Nominee*> batch = readers.mid(first, readersPerHistoryRead);
            QList<Sides> sides;
            QStringList eventIds;
            for (const Nominee* each : batch) {
                sides.append(each->sides);
                eventIds += *each->storedEventIds;
            }
            const StoredFacts stored =
                store::readHistories(m_context->store(), m_context->installation(), sides, eventIds);
            for (Nominee* each : batch) {
                diagnoseReader(*each, stored);
            }
        }
    }

    void diagnoseReader(Nominee& nominee, const StoredFacts& stored) {
        Sides& sides = nominee.sides;
        ReaderFacts facts{m_rules, stored, StripeFacts{.subscriptions = sides.subscriptions, .endpoint = m_endpoint}};
        facts.stored.reader = sides.reader;
        facts.stored.rows = sides.rows;
        const ReadersEvents readers(facts);
        facts.stored.webhooks.removeIf([&](const WebhookRow& row) { return !readers.include(row.event); });
        for (const StripeSubscription& subscription : sides.subscriptions) {
            facts.stripe->eventsWithoutRow += m_events.bySubscription.value(subscription.id);
        }
        const CaseFile file(facts);
        bool staysOpen = false;
        for (const Change& change : compare(sides, m_rules).changes) {
            if (const std::optional<HandEdit> edit = handEditBehind(change, file)) {
                sides.handEdits.insert(change.subscriptionId, *edit);
            }
            const MaybeInstant since = unexplainedSince({change}, file);
            const bool searched = !since || *since >= m_events.wholeFrom;
            if (!searched) {
                staysOpen = true;
                m_searchFrom = std::min(m_searchFrom, *since);
            }
            // With part of the events unread, finding no evidence is not the same as there being none.
            facts.stripe->eventSearchCut = !searched;
            if (const Cause cause = diagnose(change, file).cause; searched || cause != Cause::Drift) {
                m_causes.insert(change.subscriptionId, codeOf(cause));
            }
        }
        if (staysOpen) {
            m_open.append(&nominee);
        }
    }

    /// All events back to the earliest that could matter. Where they are too many, the undelivered ones of the rest.
    void searchStripe() {
        const Instant reached = keepEvents({m_searchFrom, {}, subscriptionEventTypes()}, pagesOfAllEvents);
        m_events.wholeFrom = reached;
        if (reached > m_searchFrom) {
            keepEvents({m_searchFrom, reached, subscriptionEventTypes(), true}, pagesOfUndeliveredEvents);
        }
    }

    /// Gives the time from which it has read them all.
    Instant keepEvents(const stripe::EventFilter& filter, int pages) {
        const QStringList ids = openSubscriptions();
        const QSet<QString> wanted(ids.cbegin(), ids.cend());
        Instant oldest = m_rules.now;
        const bool whole = m_context->stripe().forEachPage("/v1/events", filter.form(), [&](const stripe::Page& page) {
            for (const QJsonObject& json : page.objects) {
                const StripeEvent event = StripeEvent::fromJson(json);
                oldest = std::min(oldest, event.created.value_or(oldest));
                if (wanted.contains(event.subscriptionId)) {
                    m_events.bySubscription[event.subscriptionId].append(event);
                }
            }
            return --pages > 0;
        });
        return whole ? filter.from : oldest + 1s;
    }

    Context* m_context;
    Rules m_rules;
    std::optional<Endpoint> m_endpoint;
    EventsRead m_events;
    QList<Nominee>* m_nominees;
    QList<Nominee*> m_open;
    Instant m_searchFrom = Instant::max();
    QHash<QString, QString> m_causes;
};

} // namespace

QHash<QString, QString> findCauses(Context& context, Survey& found, RunScope scope) {
    CauseFinder finder(context, found);
    try {
        finder.run(scope);
    } catch (const Failure&) {
        context.throwIfCancelled();
    }
    return finder.causes();
}

} // namespace readerdesk::workflows
