#include "models/domain/reader/past_lockout.h"

#include "models/domain/desk/decision.h"
#include "models/domain/timeline/spans.h"

namespace readerdesk {
namespace {

constexpr auto lockoutMemory = std::chrono::days(30);

/// The entries of one instant, or of the seconds that merging two spans hides.
template <typename Test>
const TimelineEntry* changeAt(const Timeline& timeline, Instant at, Test test) {
    for (auto each = std::ranges::lower_bound(timeline.entries, at - 1s, {}, &TimelineEntry::at);
         each != timeline.entries.end() && each->at <= at + 1s; ++each) {
        if (each->change && test(*each)) {
            return &*each;
        }
    }
    return nullptr;
}

const TimelineEntry* endingAt(const Timeline& timeline, Instant at) {
    return changeAt(timeline, at, [](const TimelineEntry& each) { return each.status == EntryStatus::Ended; });
}

const TimelineEntry* mendAt(const Timeline& timeline, Instant at) {
    return changeAt(timeline, at, [](const TimelineEntry& each) { return each.status != EntryStatus::Ended; });
}

/// Who asked for the delivery that made this change, if anyone.
QString resenderOf(const TimelineEntry& mend, const StoredFacts& stored) {
    const auto found = std::ranges::find_if(stored.actions, [&](const Action& each) {
        return each.kind == ActionKind::Resend && each.subject == mend.eventId &&
               std::chrono::abs(mend.at - each.at) < inFlightPeriod;
    });
    return found == stored.actions.end() ? QString() : found->actor;
}

/// The first subscription event of the lockout that was late, lost, mishandled or resent.
const TimelineEntry* eventBehind(const Timeline& timeline, const PastLockout& lockout) {
    const auto found = std::ranges::find_if(timeline.entries, [&](const TimelineEntry& each) {
        const bool wasResent = !lockout.resentBy.isEmpty() && each.eventId == lockout.mend.eventId;
        return each.event && each.event->changesSubscription() &&
               each.event->subscriptionId == lockout.mend.change->subscriptionId &&
               each.at >= lockout.range.from - inFlightPeriod && each.at < lockout.range.until &&
               (each.late || each.isProblem() || wasResent);
    });
    return found == timeline.entries.end() ? nullptr : &*found;
}

/// The end of the last time before `until` of which nothing is known.
MaybeInstant seenSince(const Timeline& timeline, Instant until) {
    MaybeInstant since;
    for (const Span& span : timeline.unseen) {
        since = span.from < until ? std::min(span.until.value_or(until), until) : since;
    }
    return since;
}

std::optional<PastLockout> lockoutBefore(qsizetype index, const Timeline& timeline, const StoredFacts& stored) {
    const Instant until = timeline.access[index].from;
    const TimelineEntry* mend = mendAt(timeline, until);
    if (!mend) {
        return std::nullopt;
    }
    const MaybeInstant lost = index > 0 ? timeline.access[index - 1].until : std::nullopt;
    MaybeInstant from = std::max(lost, seenSince(timeline, until));
    if (!mend->change->before || from != lost || (!from && !mend->outbox)) {
        // With no access to have lost, a reader waited only from when Stripe gave them the subscription.
        const auto owed = std::ranges::find_if(timeline.entitled, [&](const Span& each) {
            return each.from < until && each.until.value_or(until) >= until;
        });
        if (owed != timeline.entitled.end() && owed->from < until - inFlightPeriod) {
            from = std::max(from, MaybeInstant(owed->from));
        } else if (from != lost) {
            return std::nullopt;
        }
    }
    if (!from || until - *from <= inFlightPeriod) {
        return std::nullopt;
    }
    PastLockout lockout{.range = {*from, until}, .mend = *mend, .resentBy = resenderOf(*mend, stored)};
    if (const TimelineEntry* ending = from == lost ? endingAt(timeline, *from) : nullptr) {
        lockout.ending = *ending;
    } else if (const TimelineEntry* event = eventBehind(timeline, lockout)) {
        lockout.event = *event;
        for (const TimeRange& incident : stored.incidents) {
            lockout.incident = incident.contains(event->at) ? incident : lockout.incident;
        }
    }
    return lockout;
}

/// Someone who left, and came back weeks later, was not locked out. Someone who needed a repair was, however long.
bool isAReturn(const PastLockout& lockout, Instant since) {
    const EntitlementChange& mend = *lockout.mend.change;
    const bool wasRepaired =
        (mend.isOurs() && mend.reasonCode != QLatin1String(courtesyGiven)) || !lockout.resentBy.isEmpty();
    return lockout.range.from < since - lockoutMemory && (lockout.ending || !wasRepaired);
}

} // namespace

std::optional<PastLockout> pastLockout(const Timeline& timeline, const StoredFacts& stored) {
    std::optional<PastLockout> latest;
    const Instant since = timeline.rules.now - lockoutMemory;
    for (qsizetype index = timeline.access.size() - 1; index >= 0 && timeline.access[index].from > since; --index) {
        const std::optional<PastLockout> lockout = lockoutBefore(index, timeline, stored);
        if (!lockout || isAReturn(*lockout, since)) {
            continue;
        }
        if (latest) {
            ++latest->earlier;
        } else {
            latest = lockout;
        }
    }
    return latest;
}

std::optional<TimelineEntry> undatedRestoring(const Timeline& timeline) {
    if (timeline.access.isEmpty()) {
        return std::nullopt;
    }
    const Instant at = timeline.access.last().from;
    const TimelineEntry* mend = mendAt(timeline, at);
    if (!mend || mend->outbox || at < timeline.rules.now - lockoutMemory || !covers(timeline.unseen, at - 2s)) {
        return std::nullopt;
    }
    const EntitlementChange& change = *mend->change;
    const SubscriptionState before = SubscriptionState::fromJson(change.before.value_or(QJsonObject()));
    const bool hadAccess = change.beforeGrants.value_or(timeline.rules.access.grants(before, at));
    return hadAccess || change.reasonCode == QLatin1String(courtesyGiven) ? std::nullopt : std::optional(*mend);
}

std::optional<TimelineEntry> endingByUs(const Timeline& timeline) {
    const MaybeInstant end = timeline.access.isEmpty() ? std::nullopt : timeline.access.last().until;
    const TimelineEntry* ending = end ? endingAt(timeline, *end) : nullptr;
    return ending && ending->change->isOurs() ? std::optional(*ending) : std::nullopt;
}

} // namespace readerdesk
