#pragma once

#include "models/core/time.h"

#include <QList>

namespace readerdesk {

struct TimeRange {
    Instant from;  ///< Inclusive
    Instant until; ///< Exclusive

    bool operator==(const TimeRange&) const = default;
    bool isEmpty() const { return until <= from; }
    Duration length() const { return isEmpty() ? Duration() : until - from; }
    bool contains(Instant instant) const { return from <= instant && instant < until; }
};

/// Oldest first, with none empty and none touching another.
QList<TimeRange> mergeRanges(QList<TimeRange> ranges);

/// The parts of `range` that are in none of `taken`, oldest first.
QList<TimeRange> subtractRanges(const TimeRange& range, const QList<TimeRange>& taken);

/// The `length` that ends with the whole second of `now`.
TimeRange rangeEndingAt(Instant now, Duration length);

} // namespace readerdesk
