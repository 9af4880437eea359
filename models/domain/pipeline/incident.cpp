#include "models/domain/pipeline/incident.h"

#include "models/domain/pipeline/lockout.h"
#include "models/domain/pipeline/miss_shape.h"
#include "models/domain/source/evidence.h"

namespace readerdesk {
namespace {

/// Nothing if the event does not tell, as in an index that kept no status.
std::optional<bool> saysEntitled(const EventDigest& event, const Rules& rules) {
    const std::optional<StatusSighting> sighting = StatusSighting::of(event, rules);
    return sighting && sighting->at == event.created ? std::optional(sighting->entitles) : std::nullopt;
}

/// From when the record shows what a subscription's row held. An outbox may have been pruned.
Instant recordBegins(const QString& subscriptionId, const AccessRecord& record, const AccessRule& rule) {
    if (record.ledgerHidden) {
        return Instant::max();
    }
    const auto first = std::ranges::find(record.writes, subscriptionId, &RowWrite::subscriptionId);
    if (first == record.writes.end()) {
        // A row with no id may be a flag that stands for this subscription.
        auto row = std::ranges::find(record.rows, subscriptionId, &SubscriptionRow::stripeId);
        if (row == record.rows.end()) {
            row = std::ranges::find(record.rows, QString(), &SubscriptionRow::stripeId);
        }
        return row == record.rows.end() ? Instant::min() : row->updatedAt.value_or(Instant::max());
    }
    if (first->madeRow) {
        return Instant::min();
    }
    const bool couldLapse = first->before && rule.statuses.contains(first->before->status);
    return std::min(first->at,
                    (couldLapse ? rule.expiry(first->before->period.end) : std::nullopt).value_or(first->at));
}

/// The time in which the site's row lacked an event's news, while that news held.
struct Lag {
    TimeRange range;
    Lockout::End end = Lockout::End::StillOut;
};

MaybeInstant nextEndingAfter(const EventDigest& event, const AccessRecord& record, const Rules& rules) {
    MaybeInstant ending;
    for (const EventDigest& other : record.events) {
        if (other.clues.subscriptionId == event.clues.subscriptionId && other.created >= event.created &&
            saysEntitled(other, rules) == false && !StripeEvent{.type = other.type}.createsSubscription()) {
            ending = std::min(other.created, ending.value_or(other.created));
        }
    }
    return ending;
}

Lag lagBehind(const TracedEvent& traced, const AccessRecord& record, const Rules& rules) {
    using enum Lockout::End;
    const EventDigest& event = traced.event;
    const RowWrite* write = writeThatCaughtUp(event, record.writes);
    Lag lag{{event.created, write ? write->at : rules.now}};
    MaybeInstant ending = nextEndingAfter(event, record, rules);
    if (write) {
        lag.end = write->repair ? Repair : write->asOf > event.created ? LaterEvent : Arrival;
        if (!rules.access.statuses.contains(write->after.status) && ending.value_or(write->at) >= write->at) {
            ending = write->repair ? write->after.canceledAt.value_or(event.created) : write->asOf;
        }
    }
    if (ending && *ending < lag.range.until) {
        lag = {{event.created, *ending}, SubscriptionEnded};
    }
    if (traced.harmless && traced.receipt->lastTriedAt() < lag.range.until) {
        lag = {{event.created, traced.receipt->lastTriedAt()}, Arrival};
    }
    return lag;
}

/// A lapse well after the event, once Stripe had made another, is that other event's doing.
bool isAnotherEventsLapse(const EventDigest& event, Instant lapse, const AccessRecord& record) {
    return lapse > event.created + inFlightPeriod && std::ranges::any_of(record.events, [&](const EventDigest& other) {
               return other.clues.subscriptionId == event.clues.subscriptionId && other.created > event.created &&
                      other.created <= lapse + inFlightPeriod;
           });
}

/// Where the site records no writes, the state that a repair found is all that shows a past lockout.
bool repairLetThemIn(const TracedEvent& traced, const AccessRecord& record, const Rules& rules) {
    const RowWrite* write = writeThatCaughtUp(traced.event, record.writes);
    return !rules.vocabulary.hasOutbox && record.rows.size() == 1 && write && write->before &&
           !rules.access.grants(*write->before, write->at) && rules.access.grants(write->after, write->at);
}

/// The part of a gap in access that the record bears out.
std::optional<Lockout> lockoutIn(const TimeRange& gap, const Lag& lag, const TracedEvent& traced,
                                 const AccessRecord& record, const Rules& rules) {
    using enum Lockout::End;
    const QString& subscriptionId = traced.event.clues.subscriptionId;
    Lockout lockout{traced.readerId, traced.readerEmail, traced.event.clues.customerId, subscriptionId,
                    traced.event.id};
    const Instant begins = recordBegins(subscriptionId, record, rules.access);
    const Lockout::End end = gap.until < lag.range.until ? OtherAccess : lag.end;
    if (begins < gap.until && saysEntitled(traced.event, rules).has_value()) {
        lockout.from = std::max(gap.from, begins);
    }
    if (end == StillOut && traced.isLockedOut()) {
        lockout.end = StillOut;
    } else if (traced.readerId.isEmpty()) {
        return std::nullopt;
    } else if (lockout.from ? end != StillOut : end == Repair && repairLetThemIn(traced, record, rules)) {
        lockout.until = gap.until;
        lockout.end = end;
    }
    return lockout;
}

QList<Lockout> joinedLockouts(QList<Lockout> lockouts) {
    if (std::ranges::any_of(lockouts, &Lockout::isCertain)) {
        lockouts.removeIf([](const Lockout& each) { return !each.isCertain(); });
    }
    std::ranges::stable_sort(lockouts, {}, [](const Lockout& each) { return each.from.value_or(Instant::max()); });
    QList<Lockout> joined;
    for (const Lockout& lockout : std::as_const(lockouts)) {
        const Instant reached = joined.isEmpty() ? Instant::min() : joined.last().until.value_or(Instant::max());
        if (lockout.from.value_or(lockout.until.value_or(Instant::max())) > reached) {
            joined.append(lockout);
        } else if (lockout.end == Lockout::End::StillOut || lockout.until.value_or(Instant::max()) > reached) {
            joined.last().until = lockout.until;
            joined.last().end = lockout.end;
        }
    }
    return joined;
}

} // namespace

QList<TimeRange> accessSinceLastWrite(const AccessRecord& record, const Rules& rules) {
    QList<TimeRange> access;
    for (const SubscriptionRow& row : record.rows) {
        Instant written = row.updatedAt.value_or(rules.now);
        // A repair stamps the row a moment before the ledger, and that moment was no access by other means.
        for (const RowWrite& repair : record.writes) {
            if (row.stripeId.isEmpty() || repair.subscriptionId == row.stripeId) {
                written = std::max(written, repair.at);
            }
        }
        if (rules.access.grantsAny({row}, rules.now)) {
            access.append({written, Instant::max()});
        } else if (const MaybeInstant expiry = rules.access.expiry(row.state.period.end);
                   expiry && expiry < rules.now && rules.access.statuses.contains(row.state.status)) {
            access.append({written, *expiry});
        }
    }
    return mergeRanges(access);
}

QList<Lockout> lockoutsOf(const QList<TracedEvent>& delayed, const AccessRecord& record, const Rules& rules) {
    QList<Lockout> lockouts;
    for (const TracedEvent& traced : delayed) {
        if (!traced.event.changesSubscription() || saysEntitled(traced.event, rules) == false) {
            continue;
        }
        const Lag lag = lagBehind(traced, record, rules);
        for (const TimeRange& gap : subtractRanges(lag.range, record.access)) {
            const std::optional<Lockout> lockout = lockoutIn(gap, lag, traced, record, rules);
            if (lockout && !isAnotherEventsLapse(traced.event, gap.from, record)) {
                lockouts.append(*lockout);
            }
        }
    }
    return joinedLockouts(lockouts);
}

void Incident::tally(const Vocabulary& vocabulary) {
    logged = hasFullLog(vocabulary);
    const auto arrived = [this](const TracedEvent& traced) {
        return traced.receipt || (!logged && !traced.event.pending && !traced.lacksEffect);
    };
    late = std::ranges::count_if(events, arrived);
    missing = events.size() - late;
    outstanding = std::ranges::count_if(events, [&](const TracedEvent& traced) {
        return !arrived(traced) && traced.mend == Mend::None && !traced.resolution;
    });
    const auto people = [this](const auto& counts) {
        QSet<QString> found;
        for (const Lockout& lockout : std::as_const(lockouts)) {
            if (counts(lockout)) {
                found.insert(lockout.person());
            }
        }
        return found.size();
    };
    lockedOut = people([](const Lockout& each) { return each.isCertain(); });
    stillOut = people([](const Lockout& each) { return each.end == Lockout::End::StillOut; });
    notKnown = people([](const Lockout& each) { return !each.isCertain(); });
}

Tone Incident::tone() const {
    if (stillOut > 0) {
        return Tone::Problem;
    }
    return isMended() ? Tone::Good : Tone::Warning;
}

QList<TimeRange> joinClusters(QList<TimeRange> clusters) {
    // A range ends a second after its last event.
    constexpr auto reach = longestClusterGap - 1s;
    for (TimeRange& cluster : clusters) {
        cluster.until += reach;
    }
    clusters = mergeRanges(clusters);
    for (TimeRange& cluster : clusters) {
        cluster.until -= reach;
    }
    return clusters;
}

bool arrivedLate(const EventDigest& event, const Receipt& receipt) {
    return receipt.receivedAt - event.created > inFlightPeriod;
}

} // namespace readerdesk
