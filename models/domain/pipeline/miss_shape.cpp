#include "models/domain/pipeline/miss_shape.h"

#include <algorithm>
#include <cmath>

namespace readerdesk {
namespace {

/// Among fewer events a share says little, so the plain rule holds.
constexpr qint64 fewestEventsWhenBusy = 100;
/// A miss outweighs this many arrivals, so a stretch stays ahead while a quarter of its events are missed.
constexpr qint64 missWeight = 3;
/// A dense stretch ends once arrivals have cost it this much, however large it was.
constexpr qint64 recoveryWeight = 30;

/// Consecutive misses, as their positions among all events.
using MissRun = QList<qsizetype>;

struct MissShare {
    qint64 misses = 0;
    qint64 events = 0;

    static MissShare of(const MissRun& run) { return {run.size(), run.last() - run.first() + 1}; }
    MissShare operator-(const MissShare& part) const { return {misses - part.misses, events - part.events}; }
    double value() const { return events > 0 ? static_cast<double>(misses) / static_cast<double>(events) : 0; }
};

QList<MissRun> runsOfMisses(const QList<Expected>& events) {
    QList<MissRun> runs;
    for (qsizetype position = 0; position < events.size(); ++position) {
        if (!events[position].missed) {
            continue;
        }
        if (runs.isEmpty() || events[position].at - events[runs.last().last()].at > longestClusterGap) {
            runs.emplaceBack();
        }
        runs.last().append(position);
    }
    return runs;
}

QList<MissRun> denseStretches(const MissRun& run) {
    QList<MissRun> stretches;
    for (qsizetype first = 0, last = 0; first < run.size(); first = ++last) {
        qint64 score = missWeight;
        qint64 peak = score;
        for (qsizetype next = first + 1; next < run.size(); ++next) {
            score -= run[next] - run[next - 1] - 1;
            if (score < 0 || score < peak - recoveryWeight) {
                break;
            }
            score += missWeight;
            if (score >= peak) {
                peak = score;
                last = next;
            }
        }
        if (last - first + 1 >= fewestClusterMisses) {
            stretches.append(run.mid(first, last - first + 1));
        }
    }
    return stretches;
}

/// Whether chance would give such a stretch in under 1 of 100 audits, by Chernoff's bound.
bool beyondChance(const MissShare& stretch, const MissShare& elsewhere) {
    const double share = stretch.value();
    const double usual = elsewhere.value();
    if (share <= usual) {
        return false;
    }
    const double arrivals = share < 1 ? (1 - share) * std::log((1 - share) / (1 - usual)) : 0;
    const double surprise = static_cast<double>(stretch.events) * (share * std::log(share / usual) + arrivals);
    return surprise > std::log(100 * static_cast<double>(stretch.events + elsewhere.events));
}

} // namespace

MissShape shapeOfMisses(const QList<Expected>& events) {
    if (events.isEmpty()) {
        return {};
    }
    const MissShare all{std::ranges::count(events, true, &Expected::missed), events.size()};
    const bool busy = all.events >= fewestEventsWhenBusy;
    MissShare calm = all;
    QList<std::pair<MissRun, bool>> candidates;
    for (const MissRun& run : runsOfMisses(events)) {
        const QList<MissRun> stretches = busy ? denseStretches(run) : QList<MissRun>();
        for (const MissRun& stretch : stretches) {
            calm = calm - MissShare::of(stretch);
            candidates.append({stretch, true});
        }
        const bool isBackground = busy && 2 * MissShare::of(run).events >= all.events;
        if (stretches.isEmpty() && run.size() >= fewestClusterMisses && !isBackground) {
            candidates.append({run, false});
        }
    }
    MissShape shape{.trickle = all.misses, .calmEvents = all.events};
    const qint64 hours = std::max<qint64>(1, (events.last().at - events.first().at) / 1h);
    for (const auto& [run, dense] : candidates) {
        const MissShare share = MissShare::of(run);
        const MissShare elsewhere = dense ? calm : calm - share;
        if (!busy || elsewhere.misses < hours || beyondChance(share, elsewhere)) {
            shape.clusters.append({events[run.first()].at, events[run.last()].at, share.misses, share.events});
            shape.trickle -= share.misses;
            shape.calmEvents -= share.events;
        }
    }
    return shape;
}

MissShape::Kind MissShape::kind() const {
    if (clusters.isEmpty()) {
        return trickle > 0 ? Kind::Trickle : Kind::None;
    }
    return trickle > 0 ? Kind::Both : Kind::Cluster;
}

} // namespace readerdesk
