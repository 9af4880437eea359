#include "models/core/time_range.h"

#include <algorithm>

namespace readerdesk {

QList<TimeRange> mergeRanges(QList<TimeRange> ranges) {
    ranges.removeIf([](const TimeRange& range) { return range.isEmpty(); });
    std::ranges::sort(ranges, {}, &TimeRange::from);
    QList<TimeRange> merged;
    for (const TimeRange& range : std::as_const(ranges)) {
        if (!merged.isEmpty() && range.from <= merged.last().until) {
            merged.last().until = std::max(merged.last().until, range.until);
        } else {
            merged.append(range);
        }
    }
    return merged;
}

QList<TimeRange> subtractRanges(const TimeRange& range, const QList<TimeRange>& taken) {
    QList<TimeRange> left;
    Instant from = range.from;
    for (const TimeRange& each : mergeRanges(taken)) {
        left.append({from, std::min(each.from, range.until)});
        from = std::max(from, each.until);
    }
    left.append({from, range.until});
    return mergeRanges(left);
}

TimeRange rangeEndingAt(Instant now, Duration length) {
    const Instant until = fromUnix(toUnix(now) + 1);
    return {until - length, until};
}

} // namespace readerdesk
