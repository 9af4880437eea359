#include "models/domain/reader/past_lockout.h"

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

/// The first subscription event of the lockout that was late, lost or mishandled.
const TimelineEntry* eventBehind(const Timeline& timeline, const TimeRange& range, const QString& subscriptionId) {
    const auto found = std::ranges::find_if(timeline.entries, [&](const TimelineEntry& each) {
        return each.event && each.event->changesSubscription() && each.event->subscriptionId == subscriptionId &&
               each.at >= range.from - inFlightPeriod && each.at < range.until && (each.late || each.isProblem());
    });
    return found == timeline.entries.end() ? nullptr : &*found;
}

std::optional<PastLockout> lockoutBefore(qsizetype index, const Timeline& timeline, const StoredFacts& stored) {
    const Instant until = timeline.access[index].from;
    const TimelineEntry* mend =
        changeAt(timeline, until, [](const TimelineEntry& each) { return each.status != EntryStatus::Ended; });
    if (!mend) {
        return std::nullopt;
    }
    MaybeInstant from = index > 0 ? timeline.access[index - 1].until : std::nullopt;
    const TimelineEntry* ending = from ? endingAt(timeline, *from) : nullptr;
    if (!mend->change->before) {
        // A new row: its reader waited only from when Stripe gave them the subscription.
        const auto owed = std::ranges::find_if(timeline.entitled, [&](const Span& each) {
            return each.from < until && each.until.value_or(until) >= until;
        });
        if (owed != timeline.entitled.end() && owed->from < until - inFlightPeriod) {
            ending = from >= owed->from ? ending : nullptr;
            from = std::max(from, MaybeInstant(owed->from));
        }
    }
    if (!from || until - *from <= inFlightPeriod || covers(timeline.unseen, *from + (until - *from) / 2)) {
        return std::nullopt;
    }
    PastLockout lockout{.range = {*from, until}, .mend = *mend};
    if (ending) {
        lockout.ending = *ending;
    } else if (const TimelineEntry* event = eventBehind(timeline, lockout.range, mend->change->subscriptionId)) {
        lockout.event = *event;
        for (const TimeRange& incident : stored.incidents) {
            lockout.incident = incident.contains(event->at) ? incident : lockout.incident;
        }
    }
    return lockout;
}

} // namespace

std::optional<PastLockout> pastLockout(const Timeline& timeline, const StoredFacts& stored) {
    std::optional<PastLockout> latest;
    const Instant since = timeline.rules.now - lockoutMemory;
    for (qsizetype index = timeline.access.size() - 1; index >= 0 && timeline.access[index].from > since; --index) {
        const std::optional<PastLockout> lockout = lockoutBefore(index, timeline, stored);
        // Someone who left, and came back weeks later, was not locked out.
        if (!lockout || lockout->range.from < since - lockoutMemory) {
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

std::optional<TimelineEntry> endingByUs(const Timeline& timeline) {
    const MaybeInstant end = timeline.access.isEmpty() ? std::nullopt : timeline.access.last().until;
    const TimelineEntry* ending = end ? endingAt(timeline, *end) : nullptr;
    return ending && ending->change->isOurs() ? std::optional(*ending) : std::nullopt;
}

} // namespace readerdesk
