#include "models/domain/pipeline/heat_grid.h"

#include "models/domain/pipeline/audit.h"

namespace readerdesk {
namespace {

constexpr int mostHeatColumns = 200;
constexpr int mostHeatRows = 7;

Duration heatStepFor(Duration length) {
    for (const auto step : {1h, 2h, 3h, 6h, 12h}) {
        if (length / step < mostHeatColumns) {
            return step;
        }
    }
    return 24h * (length / 24h / mostHeatColumns + 1);
}

} // namespace

TimeRange HeatGrid::rangeOf(int firstColumn, int lastColumn) const {
    return {start + step * firstColumn, start + step * (lastColumn + 1)};
}

int HeatGrid::columnOf(Instant instant) const {
    return static_cast<int>(std::clamp<qint64>((instant - start) / step, 0, std::max(0, columns - 1)));
}

HeatGrid heatGridOf(const QList<TracedEvent>& events, const TimeRange& range) {
    HeatGrid grid{.start = std::chrono::floor<std::chrono::hours>(range.from),
                  .step = heatStepFor(range.length()),
                  .total = events.size()};
    grid.columns = std::max(1, static_cast<int>((range.until - 1us - grid.start) / grid.step + 1));

    const QMap<QString, qint64> byType = countByType(events);
    QStringList types = byType.keys();
    std::ranges::stable_sort(types, std::greater(), [&](const QString& type) { return byType[type]; });
    QHash<QString, qsizetype> rowOf;
    for (const QString& type : std::as_const(types)) {
        if (grid.rowTypes.size() < mostHeatRows) {
            grid.rowTypes.emplaceBack();
        }
        grid.rowTypes.last().append(type);
        rowOf.insert(type, grid.rowTypes.size() - 1);
    }

    grid.columnTotals.resize(grid.columns);
    grid.rowTotals.resize(grid.rowTypes.size());
    grid.counts.fill(grid.columnTotals, grid.rowTypes.size());
    for (const TracedEvent& traced : events) {
        const qsizetype row = rowOf[traced.event.type];
        const int column = grid.columnOf(traced.event.created);
        ++grid.counts[row][column];
        ++grid.rowTotals[row];
        ++grid.columnTotals[column];
    }
    return grid;
}

bool EventSlice::holds(const EventDigest& event) const {
    return (types.isEmpty() || types.contains(event.type)) && (!range || range->contains(event.created));
}

QList<TracedEvent> eventsIn(const QList<TracedEvent>& events, const EventSlice& slice) {
    if (slice == EventSlice()) {
        return events;
    }
    QList<TracedEvent> chosen;
    std::ranges::copy_if(events, std::back_inserter(chosen),
                         [&](const TracedEvent& traced) { return slice.holds(traced.event); });
    return chosen;
}

} // namespace readerdesk
