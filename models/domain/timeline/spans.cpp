#include "models/domain/timeline/spans.h"

#include <map>

namespace readerdesk {
namespace {

/// What a row held from one moment until its next write.
struct RowStretch {
    Instant from;
    SubscriptionState state;
    bool dated = true;          ///< False when nothing says when the row came to hold this
    bool recorded = true;       ///< False when no change accounts for it
    std::optional<bool> grants; ///< The site's own answer, which is known only of the present
};

/// The row as it is now has the last word, whether or not a recorded change explains it.
void endWithRow(QList<RowStretch>& stretches, const SubscriptionRow& row, Instant now) {
    if (stretches.isEmpty()) {
        const Instant written = row.updatedAt.value_or(now);
        stretches.append({std::min(written, row.state.period.start.value_or(written)), row.state});
        return;
    }
    RowStretch& last = stretches.last();
    const bool sameEnd = !last.state.period.end || last.state.period.end == row.state.period.end;
    if ((last.state.status.isEmpty() || last.state.status == row.state.status) && sameEnd) {
        last.state = row.state;
        return;
    }
    const bool dated = row.updatedAt && *row.updatedAt > last.from + 1s;
    stretches.append({dated ? *row.updatedAt : std::max(now, last.from), row.state, dated, false});
}

QMap<QString, QList<RowStretch>> stretchesBySubscription(const QList<TimelineEntry>& changes,
                                                         const ReaderFacts& facts) {
    QMap<QString, QList<RowStretch>> stretches;
    for (const TimelineEntry& entry : changes) {
        const EntitlementChange& change = *entry.change;
        if (change.subscriptionId.isEmpty()) {
            continue;
        }
        QList<RowStretch>& ofRow = stretches[change.subscriptionId];
        // Our ledger keeps what a repair overwrote, which may be the only record of it.
        if (ofRow.isEmpty() && change.isOurs() && change.before) {
            const SubscriptionState before = SubscriptionState::fromJson(*change.before);
            ofRow.append({std::min(before.period.start.value_or(entry.at - 1s), entry.at - 1s), before});
        }
        ofRow.append({entry.at, SubscriptionState::fromJson(change.after)});
    }
    // A row that was deleted, or has gone to another reader, counts only if we saw its access end.
    const RowIndex rows(facts.stored.rows, facts.rules);
    stretches.removeIf([&](const auto& each) {
        const QString& status = each.value().last().state.status;
        return !rows.byStripeId(each.key()) && facts.rules.access.statuses.contains(status);
    });
    for (const SubscriptionRow& row : facts.stored.rows) {
        endWithRow(stretches[row.stripeId.isEmpty() ? row.id : row.stripeId], row, facts.rules.now);
    }
    return stretches;
}

/// Where the site's own writes leave no record, all that is known of a row is how it is now, and what a repair of ours
/// overwrote if the row is still as that left it.
QMap<QString, QList<RowStretch>> stretchesWithoutHistory(const QList<TimelineEntry>& changes,
                                                         const ReaderFacts& facts) {
    const bool oneRow = facts.rules.vocabulary.traits.oneRowPerReader;
    QHash<QString, const TimelineEntry*> lastRepairs;
    for (const TimelineEntry& entry : changes) {
        lastRepairs.insert(oneRow ? QString() : entry.change->subscriptionId, &entry);
    }
    const auto heldSince = [&](const SubscriptionState& state, Instant seen) {
        return facts.rules.access.statuses.contains(state.status) ? std::min(state.period.start.value_or(seen), seen)
                                                                  : seen;
    };
    QMap<QString, QList<RowStretch>> stretches;
    for (const SubscriptionRow& row : facts.stored.rows) {
        QList<RowStretch>& ofRow = stretches[row.stripeId.isEmpty() ? row.id : row.stripeId];
        const TimelineEntry* repair = lastRepairs.value(oneRow ? QString() : row.stripeId);
        const SubscriptionState left =
            repair ? SubscriptionState::fromJson(repair->change->after) : SubscriptionState();
        if (!repair || left.status != row.state.status ||
            (row.state.period.end && left.period.end != row.state.period.end)) {
            ofRow.append({.from = row.updatedAt.value_or(heldSince(row.state, facts.rules.now)),
                          .state = row.state,
                          .grants = row.grants});
            continue;
        }
        // No row gives no access.
        const SubscriptionState before = SubscriptionState::fromJson(repair->change->before.value_or(QJsonObject()));
        ofRow.append({repair->change->before ? heldSince(before, repair->at - 1s) : Instant(), before});
        ofRow.append({.from = repair->at, .state = row.state, .grants = row.grants});
    }
    return stretches;
}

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

    void see(const StripeSubscription& subscription, const Catalogue& catalogue) {
        const Period period = catalogue.periodOf(subscription);
        if (subscription.hasEnded()) {
            endedAt = subscription.endTime();
        } else if (period.start && period.end) {
            if (subscription.status == u"active" || subscription.status == u"trialing") {
                active[*period.start] = *period.end;
            } else if (subscription.status != u"paused") {
                active.erase(*period.start);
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
    const bool hasHistory = rules.vocabulary.hasOutbox;
    const auto all = hasHistory ? stretchesBySubscription(changes, facts) : stretchesWithoutHistory(changes, facts);
    AccessHistory history;
    for (auto row = all.begin(); row != all.end(); ++row) {
        if (!hasHistory) {
            history.unseen.append({Instant(), row->first().from});
        }
        for (qsizetype index = 0; index < row->size(); ++index) {
            const RowStretch& stretch = row->at(index);
            if (stretch.grants && *stretch.grants != rules.access.grants(stretch.state, rules.now)) {
                // Since when the site's rule has gone against its row cannot be told.
                history.unseen.append({stretch.from, rules.now});
                history.spans += *stretch.grants ? QList<Span>{{rules.now}} : QList<Span>();
                continue;
            }
            if (!rules.access.grants(stretch.state, stretch.from)) {
                continue;
            }
            const RowStretch* next = index + 1 < row->size() ? &row->at(index + 1) : nullptr;
            const MaybeInstant expiry = rules.access.expiry(stretch.state.period.end);
            history.spans.append({stretch.from, next ? std::min(next->from, expiry.value_or(next->from)) : expiry});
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
            periods[subscription->id].see(*subscription, facts.rules.catalogue);
        }
    }
    if (facts.stripe) {
        for (const StripeSubscription& subscription : facts.stripe->subscriptions) {
            periods[subscription.id].see(subscription, facts.rules.catalogue);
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
