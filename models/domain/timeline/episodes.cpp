#include "models/domain/timeline/episodes.h"

#include "models/domain/timeline/spans.h"

#include <algorithm>

namespace readerdesk {
namespace {

/// Stripe charges about an hour after a renewal.
constexpr auto episodeLength = 3h;
/// A ledger's changes are written in the transaction of their touch or action.
constexpr auto writeLength = 1min;

QString actorOf(const TimelineEntry& entry) {
    return entry.touch ? entry.touch->actor : entry.action->actor;
}

/// Its charge, payment intent or invoice: all that it names but its customer and subscription.
QStringList paymentsNamedBy(const TimelineEntry& entry) {
    QStringList ids = entry.related;
    ids.removeAll(entry.event->customerId);
    ids.removeAll(entry.event->subscriptionId);
    return ids;
}

class EpisodeBuilder {
public:
    explicit EpisodeBuilder(const Timeline& timeline) : m_timeline(&timeline) {}

    /// An entry may belong with a later one, so each kind is placed once those that it can join have been.
    QList<Episode> build() {
        const qsizetype count = m_timeline->entries.size();
        for (qsizetype index = 0; index < count; ++index) {
            if (at(index).event && !at(index).event->subscriptionId.isEmpty()) {
                placeEventOfSubscription(index);
            } else if (at(index).touch || at(index).action) {
                placeStaffsDoing(index);
            }
        }
        for (qsizetype index = 0; index < count; ++index) {
            if (at(index).event && at(index).event->subscriptionId.isEmpty()) {
                placeOtherEvent(index);
            }
        }
        for (qsizetype index = 0; index < count; ++index) {
            if (!at(index).event && !at(index).touch && !at(index).action) {
                placeEffect(index);
            }
        }
        for (Episode& episode : m_episodes) {
            finish(episode);
        }
        std::ranges::sort(m_episodes, std::greater(), &Episode::head);
        return m_episodes;
    }

private:
    using Found = std::optional<qsizetype>;

    const TimelineEntry& at(qsizetype index) const { return m_timeline->entries.at(index); }
    const TimelineEntry& headOf(qsizetype episode) const { return at(m_episodes.at(episode).head); }
    Instant startOf(qsizetype episode) const { return at(m_episodes.at(episode).entries.first()).at; }

    /// The last episode under `key` that had begun by then, if it began at most `length` before.
    Found find(const QString& key, Instant moment, Duration length, Duration lead = inFlightPeriod) const {
        const QList<qsizetype> filed = m_filed.value(key);
        const auto later =
            std::ranges::upper_bound(filed, moment + lead, {}, [this](qsizetype each) { return startOf(each); });
        return later != filed.begin() && moment - startOf(*std::prev(later)) <= length ? Found(*std::prev(later))
                                                                                       : std::nullopt;
    }

    void place(qsizetype index, Found episode, const QStringList& keys = {}) {
        if (!episode) {
            episode = m_episodes.size();
            m_episodes.append(Episode{.head = index});
        }
        m_episodes[*episode].entries.append(index);
        for (const QString& key : keys) {
            if (QList<qsizetype>& filed = m_filed[key]; filed.isEmpty() || startOf(filed.last()) <= startOf(*episode)) {
                filed.append(*episode);
            }
        }
    }

    void placeEventOfSubscription(qsizetype index) {
        const TimelineEntry& entry = at(index);
        const bool leads = entry.event->changesSubscription();
        // A first invoice can come seconds before its subscription.
        Found episode = find(entry.event->subscriptionId, entry.at, leads ? Duration(inFlightPeriod) : episodeLength);
        if (leads && episode && headOf(*episode).event->changesSubscription()) {
            episode.reset();
        } else if (leads && episode) {
            m_episodes[*episode].head = index;
        }
        place(index, episode, paymentsNamedBy(entry) << entry.event->subscriptionId << entry.eventId);
    }

    void placeStaffsDoing(qsizetype index) {
        const TimelineEntry& entry = at(index);
        QStringList keys{"by:" + actorOf(entry)};
        if (entry.action && entry.action->kind == ActionKind::Resend) {
            keys << "resend:" + entry.action->subject;
        }
        place(index, std::nullopt, keys);
    }

    void placeOtherEvent(qsizetype index) {
        const QStringList payments = paymentsNamedBy(at(index));
        Found episode;
        for (const QString& id : payments) {
            episode = episode ? episode : find(id, at(index).at, episodeLength);
        }
        place(index, episode, payments + QStringList{at(index).eventId});
    }

    void placeEffect(qsizetype index) {
        const TimelineEntry& entry = at(index);
        if (!entry.change) {
            const bool lapsed = entry.status == EntryStatus::Lapsed;
            place(index, lapsed ? find(entry.related.value(0), entry.at, episodeLength) : std::nullopt);
        } else if (entry.change->isOurs()) {
            place(index, find("by:" + entry.change->actor, entry.at, writeLength, 0s));
        } else {
            const Found resend = find("resend:" + entry.eventId, entry.at, inFlightPeriod, 2s);
            place(index, resend || entry.eventId.isEmpty() ? resend : find(entry.eventId, entry.at, episodeLength));
        }
    }

    void finish(Episode& episode) const {
        std::ranges::sort(episode.entries);
        episode.telling = episode.head;
        const auto gravity = [](const TimelineEntry& entry) {
            return entry.isProblem() ? 1 + int(entry.tone == Tone::Problem) : 0;
        };
        for (const qsizetype index : std::as_const(episode.entries)) {
            const TimelineEntry& entry = at(index);
            episode.telling = gravity(entry) > gravity(at(episode.telling)) ? index : episode.telling;
            if (index != episode.head && entry.event && at(episode.head).event->changesSubscription() &&
                (entry.event->type == u"invoice.paid" || entry.event->type == u"invoice.payment_failed")) {
                episode.payment = index;
            }
            episode.lostAccess |= entry.kind == TimelineEntry::Kind::AccessLapsed || entry.status == EntryStatus::Ended;
            episode.gaveAccess |= entry.change && !at(episode.head).event && covers(m_timeline->access, entry.at) &&
                                  !covers(m_timeline->access, entry.at - 1ms);
        }
        std::ranges::reverse(episode.entries);
    }

    const Timeline* m_timeline;
    QList<Episode> m_episodes;
    QHash<QString, QList<qsizetype>> m_filed; ///< Episodes, oldest first, by whatever a later entry may name
};

} // namespace

QList<Episode> episodesOf(const Timeline& timeline) {
    return EpisodeBuilder(timeline).build();
}

} // namespace readerdesk
