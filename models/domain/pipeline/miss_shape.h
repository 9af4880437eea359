#pragma once

#include "models/core/names.h"
#include "models/core/time_range.h"

namespace readerdesk {

constexpr qint64 fewestClusterMisses = 5;
constexpr auto longestClusterGap = 15min;

/// An event that the site should have, and whether it lacks it.
struct Expected {
    Instant at;
    bool missed = false;
};

struct MissCluster {
    Instant first;
    Instant last;
    qint64 misses = 0;
    qint64 events = 0; ///< From its first miss to its last

    TimeRange range() const { return {first, last + 1s}; }
};

struct MissShape {
    enum class Kind { None, Cluster, Trickle, Both };

    QList<MissCluster> clusters; ///< Oldest first
    qint64 trickle = 0;          ///< The misses outside them
    qint64 calmEvents = 0;       ///< All events outside them

    Kind kind() const;
};

constexpr Name nameOf(MissShape::Kind value) {
    using enum MissShape::Kind;
    switch (value) {
    case None: return {"none"};
    case Cluster: return {"cluster"};
    case Trickle: return {"trickle"};
    case Both: return {"both"};
    }
    return {};
}

/// `events` are oldest first.
MissShape shapeOfMisses(const QList<Expected>& events);

} // namespace readerdesk
