#pragma once

#include "models/core/time_range.h"
#include "models/domain/pipeline/traced_event.h"

namespace readerdesk {

/// Events counted by type and time. A column is one hour, or several in a range too long to show hour by hour.
struct HeatGrid {
    Instant start;
    Duration step = 1h;
    int columns = 0;
    QList<QStringList> rowTypes; ///< One type a row, the commonest first. The last row may gather all the rest
    QList<QList<qint64>> counts; ///< By row, then column
    QList<qint64> rowTotals;
    QList<qint64> columnTotals;
    qint64 total = 0;

    TimeRange rangeOf(int firstColumn, int lastColumn) const;
    int columnOf(Instant instant) const;
};

HeatGrid heatGridOf(const QList<TracedEvent>& events, const TimeRange& range);

/// Part of an audit's findings. What is left empty does not narrow it.
struct EventSlice {
    QStringList types;
    std::optional<TimeRange> range;

    bool operator==(const EventSlice&) const = default;
    bool holds(const EventDigest& event) const;
};

QList<TracedEvent> eventsIn(const QList<TracedEvent>& events, const EventSlice& slice);

} // namespace readerdesk
