#pragma once

#include "models/core/time_range.h"

namespace readerdesk {

/// An event that billing should have, and whether it lacks it.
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
    QList<MissCluster> clusters; ///< Oldest first
    qint64 trickle = 0;          ///< The misses outside them
    qint64 calmEvents = 0;       ///< All events outside them
};

/// `events` are oldest first.
MissShape shapeOfMisses(const QList<Expected>& events);

QString codeOf(const MissShape& shape); ///< none, cluster, trickle or both
QString clusterText(const MissCluster& cluster, Zone zone);
QString trickleText(const MissShape& shape);
QString shapeRuleText();

} // namespace readerdesk
