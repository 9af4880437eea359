#include "models/domain/timeline/spans.h"

#include "models/domain/timeline/row_stretches.h"

#include <map>

namespace readerdesk {
namespace {

/// A renewal or a cancellation that follows at once tells the story itself.
bool explainedByNext(Instant expiry, const RowStretch* next, const AccessRule& rule) {
    if (!next) {
        return false;
    }
    const bool settles = rule.grants(next->state, next->from) || !rule.statuses.contains(next->state.status);
    return !next->dated || next->from <= expiry || (settles && next->from - expiry <= inFlightPeriod);
}

TimelineEntry lapseEntry(EntryStatus status, const QString& subscriptionId, Instant at, const QString& planId) {
    return {.kind = TimelineEntry::Kind::AccessLapsed,
            .key = QString("lapse:%1:%2").arg(subscriptionId, QString::number(toUnix(at))),
            .at = at,
            .status = status,
            .tone = Tone::Problem,
            .related = {subscriptionId},
            .lapsedPlanId = planId};
}

/// The periods of one subscription by their start. Stripe calls a period active before it tries the card, so the last
/// word on each decides.
struct ActivePeriods {
    std::map<Instant, Instant> active;
    MaybeInstant endedAt;

    void see(const StripeSubscription& subscription, const Catalogue& catalogue, Instant at) {
        const Period period = catalogue.periodOf(subscription);
        if (subscription.hasEnded()) {
            endedAt = subscription.endTime();
        } else if (period.start && period.end) {
            if (subscription.status == u"active" || subscription.status == u"trialing") {
                active[*period.start] = *period.end;
            } else if (subscription.status != u"paused") {
                active.erase(*period.start);
            } else if (const auto running = active.find(*period.start); running != active.end()) {
                running->second = std::min(running->second, at);
            }
        }
    }
};

} // namespace

QList<Span> mergedSpans(QList<Span> spans) {
    std::ranges::sort(spans, {}, &Span::from);
    QList<Span> merged;
    for (const Span& span : std::as_const(spans)) {
        if (span.until && *span.until <= span.from) {
            continue;
        }
        if (merged.isEmpty() || (merged.last().until && span.from > *merged.last().until + inFlightPeriod)) {
            merged.append(span);
        } else if (MaybeInstant& until = merged.last().until; until) {
            until = span.until ? std::max(until, span.until) : std::nullopt;
        }
    }
    return merged;
}

bool covers(const QList<Span>& spans, Instant moment) {
    const auto later = std::ranges::upper_bound(spans, moment, {}, &Span::from);
    return later != spans.begin() && moment < std::prev(later)->until.value_or(Instant::max());
}

QList<Span> spansWithout(const QList<Span>& spans, const QList<Span>& holes) {
    QList<Span> left;
    const auto keep = [&left](Instant from, MaybeInstant until) {
        if (!until || *until - from > inFlightPeriod) {
            left.append({from, until});
        }
    };
    for (const Span& span : spans) {
        const Instant end = span.until.value_or(Instant::max());
        Instant from = span.from;
        for (const Span& hole : holes) {
            const Instant holeEnd = hole.until.value_or(Instant::max());
            if (holeEnd > from && hole.from < end) {
                keep(from, hole.from);
                from = holeEnd;
            }
        }
        if (from < end) {
            keep(from, span.until);
        }
    }
    return left;
}

AccessHistory accessHistory(const QList<TimelineEntry>& changes, const ReaderFacts& facts) {
    const Rules& rules = facts.rules;
    const QMap<QString, QList<RowStretch>> all = stretchesOfRows(changes, facts);
    AccessHistory history;
    for (auto row = all.begin(); row != all.end(); ++row) {
        for (qsizetype index = 0; index < row->size(); ++index) {
            const RowStretch& stretch = row->at(index);
            const RowStretch* next = index + 1 < row->size() ? &row->at(index + 1) : nullptr;
            if (!stretch.known) {
                history.unseen.append({stretch.from, next->from});
                continue;
            }
            if (!rules.access.grants(stretch.state, stretch.from)) {
                continue;
            }
            const MaybeInstant expiry = rules.access.expiry(stretch.state.period.end);
            history.spans.append({stretch.from, next ? std::min(next->from, expiry.value_or(next->from)) : expiry});
            if (stretch.isCourtesy) {
                continue; // Its own entry says when it ends
            }
            if (expiry && *expiry <= rules.now && !explainedByNext(*expiry, next, rules.access)) {
                history.lapses.append(lapseEntry(EntryStatus::Lapsed, row.key(), *expiry, stretch.state.planId));
            } else if (next && next->dated && !next->recorded && !rules.access.grants(next->state, next->from)) {
                history.lapses.append(
                    lapseEntry(EntryStatus::Unexplained, row.key(), next->from, stretch.state.planId));
            }
        }
    }
    history.spans = mergedSpans(history.spans);
    history.unseen = spansWithout(mergedSpans(history.unseen), history.spans);
    history.lapses.removeIf([&](const TimelineEntry& lapse) { return covers(history.spans, lapse.at); });
    return history;
}

QList<Span> entitledSpans(const QList<TimelineEntry>& events, const ReaderFacts& facts) {
    QHash<QString, ActivePeriods> periods;
    for (const TimelineEntry& entry : events) {
        if (const auto subscription = entry.event->subscription()) {
            periods[subscription->id].see(*subscription, facts.rules.catalogue, entry.at);
        }
    }
    if (facts.stripe) {
        for (const StripeSubscription& subscription : facts.stripe->subscriptions) {
            periods[subscription.id].see(subscription, facts.rules.catalogue, facts.rules.now);
        }
    }
    QList<Span> spans;
    for (const ActivePeriods& subscription : std::as_const(periods)) {
        const auto& active = subscription.active;
        for (auto period = active.begin(); period != active.end(); ++period) {
            const Instant nextStart = std::next(period) == active.end() ? period->second : std::next(period)->first;
            spans.append(
                {period->first, std::min({period->second, nextStart, subscription.endedAt.value_or(nextStart)})});
        }
    }
    return mergedSpans(spans);
}

} // namespace readerdesk
