#include "models/workflows/runs/survey.h"

#include "models/core/parallel.h"
#include "models/domain/reader/event_search.h"
#include "models/store/source/common_reads.h"
#include "models/store/source/run_reads.h"
#include "models/workflows/runs/account_sample.h"
#include "models/workflows/session/guards.h"

namespace readerdesk::workflows {
namespace {

constexpr qsizetype subscriptionsPerPage = 100;
constexpr qsizetype differencesPerRead = 1000;
/// Up to this many subscriptions are asked about one by one, without trying the list of the canceled first.
constexpr qsizetype fewSubscriptions = 10;
/// So many in a row mean that Stripe is down, and not that one subscription is bad.
constexpr int mostUnreadInARow = 10;

struct Retrieval {
    std::optional<StripeSubscription> subscription;
    QString trouble;
};

class Surveyor {
public:
    Surveyor(Context& context, RunScope scope) : m_context(&context), m_scope(scope), m_rules(context.rules()) {}

    Survey run(const QStringList& held) {
        checkAccount();
        // Billing before Stripe: a write rests only on a row that still has the version which it has here.
        store::forEachRowVersion(m_context->store(), m_rules.now - recentPeriod,
                                 [this](const store::RowVersion& row) { noteRow(row); });
        fetch(m_scope == RunScope::All ? screenEveryone() : screenRecent(held));
        requireKnownAccount();
        group();
        // Another row of the same reader may stand in the way of a change, and be out of date itself.
        if (const QSet<QString> others = uncheckedRowsOfTheSameReaders(); !others.isEmpty()) {
            fetch(others);
            group();
        }
        if (m_scope == RunScope::Recent) {
            screenWhatLosersAlsoPayFor();
        }
        skipInFlight();
        m_survey.checked = m_checked.size();
        return std::move(m_survey);
    }

private:
    void checkAccount() {
        requireOurMode(*m_context);
        if (!m_context->endpointId().isEmpty()) {
            m_survey.endpoint = requireOurAccount(*m_context);
        }
    }

    void requireKnownAccount() {
        if (!std::exchange(m_accountKnown, true) && seemsAnotherAccount(*m_context, m_vanished, unsettledRows())) {
            throw Failure(FailureCode::WrongAccount,
                          Tr::tr("Stripe knows none of billing's subscriptions, so the key seems to "
                                 "be of another Stripe account. Check the key."));
        }
    }

    void noteRow(const store::RowVersion& row) {
        if (row.live) {
            m_liveVersions.insert(row.subscriptionId, row.version);
        }
        if (m_scope == RunScope::Recent && (row.changed || row.ranOut)) {
            (row.ranOut ? m_ranOut : m_changedHere).append(row.subscriptionId);
        }
    }

    /// Those of `subscriptions` that differ from billing. The rows that it reads are not for writing.
    QList<StripeSubscription> differing(QList<StripeSubscription> subscriptions) {
        QList<OwnerClues> clues;
        for (const StripeSubscription& subscription : std::as_const(subscriptions)) {
            clues.append(cluesOf(subscription, m_rules.vocabulary));
        }
        const store::OwnedRows found = store::readOwnedRows(m_context->store(), m_context->installation(), clues);
        m_accountKnown |= !found.rows.isEmpty();
        subscriptions.removeIf([&](const StripeSubscription& each) {
            const auto row = found.rows.constFind(each.id);
            return !differsAlone(each, row == found.rows.cend() ? nullptr : &*row, found.owners, m_rules);
        });
        return subscriptions;
    }

    void screen(const QList<StripeSubscription>& subscriptions) {
        for (const StripeSubscription& subscription : subscriptions) {
            m_checked.insert(subscription.id);
        }
        for (const StripeSubscription& subscription : differing(subscriptions)) {
            m_differing.insert(subscription.id, subscription);
        }
        m_context->report({Tr::tr("Comparing subscriptions with Stripe"), m_checked.size(),
                           m_scope == RunScope::All ? std::max(m_checked.size(), m_liveVersions.size()) : 0});
    }

    void screenListed(const stripe::Page& page, const std::function<bool(const QString&)>& isWanted) {
        QList<StripeSubscription> subscriptions;
        for (const QJsonObject& json : page.objects) {
            const QString id = json["id"].toString();
            try {
                if (!id.isEmpty() && isWanted(id)) {
                    subscriptions += m_context->stripe().subscriptionsIn({{json}, false, page.beganAt});
                }
            } catch (const Failure& failure) {
                m_unread.insert(id, m_troubles.noteFailure(id, failure));
            }
        }
        m_troubles.noteSuccess();
        screen(subscriptions);
    }

    /// Gives billing's live subscriptions that Stripe did not list as running.
    QSet<QString> screenEveryone() {
        m_context->stripe().forEachPage("/v1/subscriptions", {}, [this](const stripe::Page& page) {
            screenListed(page, [](const QString&) { return true; });
            return true;
        });
        const QStringList unlisted = unsettledRows();
        return {unlisted.begin(), unlisted.end()};
    }

    /// Gives the subscriptions to ask about. Stripe makes no event for some changes, so only an end is taken on trust.
    QSet<QString> screenRecent(const QStringList& held) {
        const Instant since = m_rules.now - recentPeriod;
        QSet<QString> suspect(m_ranOut.cbegin(), m_ranOut.cend());
        suspect.unite({held.cbegin(), held.cend()});
        m_survey.events.wholeFrom = since;
        QHash<QString, StripeEvent> latest;
        forEachEventPage(since, [&](const QList<StripeEvent>& events) {
            QList<StripeSubscription> carried;
            for (const StripeEvent& event : events) {
                const std::optional<StripeSubscription> subscription = event.subscription();
                if (happenedBefore(event, latest.value(event.subscriptionId))) {
                    continue;
                }
                latest.insert(event.subscriptionId, {.type = event.type, .created = event.created});
                if (subscription && !subscription->moreItems) {
                    carried.append(*subscription);
                } else {
                    suspect.insert(event.subscriptionId);
                }
                if (subscription && subscription->hasEnded()) {
                    m_checked.insert(event.subscriptionId);
                }
            }
            for (const StripeSubscription& subscription : differing(carried)) {
                suspect.insert(subscription.id);
            }
            keepEventsOf(suspect, events);
            m_context->report({Tr::tr("Reading the last 7 days' changes at Stripe"), latest.size()});
        });
        QSet<QString> wanted = suspect;
        for (const QString& id : latest.keys() + m_changedHere) {
            if (!m_checked.contains(id)) {
                wanted.insert(id);
            }
        }
        const stripe::Form begunSince = {{"created[gte]", QString::number(toUnix(since))}};
        m_context->stripe().forEachPage("/v1/subscriptions", begunSince, [&](const stripe::Page& page) {
            screenListed(page, [&](const QString& id) {
                wanted.remove(id);
                return true;
            });
            return true;
        });
        return wanted;
    }

    void keepEventsOf(const QSet<QString>& wanted, const QList<StripeEvent>& events) {
        EventsRead& kept = m_survey.events;
        for (const StripeEvent& event : events) {
            if (!wanted.contains(event.subscriptionId)) {
                continue;
            }
            if (kept.bySubscription.size() < mostCausesInARun || kept.bySubscription.contains(event.subscriptionId)) {
                kept.bySubscription[event.subscriptionId].append(event);
            } else {
                kept.wholeFrom = Instant::max();
            }
        }
    }

    /// The events that change subscriptions, newest first.
    void forEachEventPage(Instant from, const std::function<void(const QList<StripeEvent>&)>& visit) const {
        const stripe::EventFilter filter{.from = from, .types = subscriptionEventTypes()};
        m_context->stripe().forEachPage("/v1/events", filter.form(), [&](const stripe::Page& page) {
            QList<StripeEvent> events;
            std::ranges::transform(page.objects, std::back_inserter(events), StripeEvent::fromJson);
            events.removeIf([](const StripeEvent& event) { return event.subscriptionId.isEmpty(); });
            std::stable_sort(events.rbegin(), events.rend(), happenedBefore);
            visit(events);
            return true;
        });
    }

    bool isCheaperToList(qsizetype requests) const {
        return requests > m_liveVersions.size() / subscriptionsPerPage + 1;
    }

    /// Reads these from Stripe, by lists where that is likely to take fewer requests.
    void fetch(QSet<QString> wanted) {
        if (m_scope == RunScope::Recent && isCheaperToList(wanted.size())) {
            pickFromList({}, wanted, wanted.size());
        }
        // The list of the canceled may be far longer than it is useful, so it gets a quarter of what it could save.
        if (wanted.size() > fewSubscriptions) {
            pickFromList({{"status", "canceled"}}, wanted, wanted.size() / 4);
        }
        const QStringList ids = wanted.values();
        for (qsizetype first = 0; first < ids.size(); first += subscriptionsPerPage) {
            retrieve(ids.mid(first, subscriptionsPerPage));
        }
    }

    void pickFromList(const stripe::Form& form, QSet<QString>& wanted, qsizetype pages) {
        m_context->stripe().forEachPage("/v1/subscriptions", form, [&](const stripe::Page& page) {
            screenListed(page, [&](const QString& id) { return wanted.remove(id); });
            return --pages > 0 && !wanted.isEmpty();
        });
    }

    void retrieve(const QStringList& ids) {
        const QList<Retrieval> answers = mapInParallel(ids, m_context->stop(), [this](const QString& id) {
            try {
                Retrieval answer{m_context->stripe().subscription(id)};
                m_troubles.noteSuccess();
                return answer;
            } catch (const Failure& failure) {
                return Retrieval{.trouble = m_troubles.noteFailure(id, failure)};
            }
        });
        QList<StripeSubscription> found;
        for (qsizetype index = 0; index < ids.size(); ++index) {
            if (answers[index].subscription) {
                found.append(*answers[index].subscription);
            } else if (!answers[index].trouble.isEmpty()) {
                m_unread.insert(ids[index], answers[index].trouble);
                m_checked.remove(ids[index]);
            } else if (m_liveVersions.contains(ids[index])) {
                m_vanished.append(ids[index]);
                m_checked.insert(ids[index]);
            }
        }
        screen(found);
        if (!m_vanished.isEmpty()) {
            requireKnownAccount();
        }
    }

    bool isSettled(const QString& id) const { return m_checked.contains(id) || m_unread.contains(id); }

    QStringList unsettledRows() const {
        QStringList ids = m_liveVersions.keys();
        ids.removeIf([this](const QString& id) { return isSettled(id); });
        return ids;
    }

    /// Sorts what differs by reader, with all of each reader's rows.
    void group() {
        const QStringList ids = m_differing.keys() + m_vanished + m_unread.keys();
        QMap<QString, Difference> byReader;
        for (qsizetype first = 0; first < ids.size(); first += differencesPerRead) {
            groupBatch(ids.mid(first, differencesPerRead), byReader);
        }
        m_survey.differences = byReader.values();
        for (Difference& difference : m_survey.differences) {
            for (const StripeSubscription& each : std::as_const(difference.sides.subscriptions)) {
                const QList<SubscriptionRow>& rows = difference.sides.rows;
                const auto row = std::ranges::find(rows, each.id, &SubscriptionRow::stripeId);
                const bool isLive = row != rows.end() && !row->state.isCanceled();
                if (m_liveVersions.value(each.id) != (isLive ? row->version : QString())) {
                    difference.moved.append(each.id);
                }
            }
        }
    }

    void groupBatch(const QStringList& ids, QMap<QString, Difference>& byReader) {
        QList<OwnerClues> clues;
        for (const QString& id : ids) {
            clues.append(m_differing.contains(id) ? cluesOf(m_differing[id], m_rules.vocabulary) : OwnerClues{id});
        }
        const Owners owners = store::readOwners(m_context->store(), m_context->installation(), clues);
        const auto rows = store::readSubscriptions(m_context->store(), owners.readers.keys());
        const auto differenceOf = [&](const Reader& reader) -> Difference& {
            if (!byReader.contains(reader.id.text())) {
                byReader.insert(reader.id.text(), {{reader, rows.value(reader.id)}});
            }
            return byReader[reader.id.text()];
        };
        for (const OwnerClues& each : std::as_const(clues)) {
            const QString& id = each.subscriptionId;
            const Reader* owner = owners.ownerOf(each);
            Difference& difference = owner ? differenceOf(*owner) : byReader[id];
            if (m_differing.contains(id)) {
                difference.sides.subscriptions.append(m_differing[id]);
                if (const ReaderId rival = rivalClaimant(m_differing[id], owners, m_rules.vocabulary);
                    !rival.isEmpty()) {
                    differenceOf(owners.readers[rival]).sides.misplaced.append(id);
                }
            } else if (m_unread.contains(id)) {
                difference.unread.append({id, HoldReason::ReadFailed, m_unread[id]});
            } else {
                difference.sides.vanished.append(id);
            }
        }
    }

    QSet<QString> uncheckedRowsOfTheSameReaders() const {
        QSet<QString> ids;
        for (const Difference& difference : m_survey.differences) {
            for (const SubscriptionRow& row : difference.sides.rows) {
                if (m_liveVersions.contains(row.stripeId) && !isSettled(row.stripeId)) {
                    ids.insert(row.stripeId);
                }
            }
        }
        return ids;
    }

    /// A reader who is about to lose access may pay under an older subscription that billing never stored.
    void screenWhatLosersAlsoPayFor() {
        QSet<QString> customers;
        for (const Difference& difference : std::as_const(m_survey.differences)) {
            const QList<Change> changes = compare(difference.sides, m_rules).changes;
            if (std::ranges::count(changes, ChangeKind::Revoke, &Change::kind) > 0) {
                for (const StripeSubscription& each : difference.sides.subscriptions) {
                    customers.insert(each.customerId);
                }
            }
        }
        customers.remove(QString());
        const auto screenTheirs = [&](stripe::Page page) {
            page.objects.removeIf(
                [&](const QJsonObject& json) { return !customers.contains(json["customer"].toString()); });
            screenListed(page, [this](const QString& id) { return !isSettled(id); });
            return true;
        };
        if (isCheaperToList(customers.size())) {
            m_context->stripe().forEachPage("/v1/subscriptions", {}, screenTheirs);
        } else {
            for (const QString& id : std::as_const(customers)) {
                m_context->stripe().forEachPage("/v1/subscriptions", {{"customer", id}}, screenTheirs);
            }
        }
        group();
    }

    /// From before the run began, so that this also covers what changed after its page was read.
    void skipInFlight() {
        if (m_survey.differences.isEmpty()) {
            return;
        }
        const Instant since = m_rules.now - inFlightPeriod;
        QSet<QString> withEvents;
        forEachEventPage(since, [&](const QList<StripeEvent>& events) {
            for (const StripeEvent& event : events) {
                withEvents.insert(event.subscriptionId);
            }
        });
        const Instant now = m_context->now();
        QList<Difference> settled;
        for (const Difference& difference : std::as_const(m_survey.differences)) {
            if (isInFlight(difference, withEvents, since, now)) {
                std::ranges::transform(difference.sides.subscriptions, std::back_inserter(m_survey.skipped),
                                       &StripeSubscription::id);
                std::ranges::transform(difference.unread, std::back_inserter(m_survey.skipped), &Hold::subscriptionId);
                m_survey.skipped += difference.sides.vanished + difference.sides.misplaced;
            } else {
                settled.append(difference);
            }
        }
        m_survey.differences = settled;
    }

    Context* m_context;
    RunScope m_scope;
    Rules m_rules; ///< Its `now` is when the run began
    Survey m_survey;

    QHash<QString, QString> m_liveVersions;
    QStringList m_changedHere;
    QStringList m_ranOut;
    QSet<QString> m_checked;
    QMap<QString, StripeSubscription> m_differing;
    QStringList m_vanished;
    QMap<QString, QString> m_unread;
    ReadTroubles m_troubles;
    bool m_accountKnown = false;
};

} // namespace

Survey survey(Context& context, RunScope scope, const QStringList& held) {
    return Surveyor(context, scope).run(held);
}

QString ReadTroubles::noteFailure(const QString& subscriptionId, const Failure& failure) {
    using enum FailureCode;
    if (!failure.isAnyOf({StripeUnavailable, StripeRefused, StripeNotFound}) || ++m_inARow >= mostUnreadInARow) {
        throw Failure(failure);
    }
    return Tr::tr("Stripe gave no answer about %1, so it was left as it is. %2").arg(subscriptionId, failure.message);
}

} // namespace readerdesk::workflows
