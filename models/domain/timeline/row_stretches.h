#pragma once

#include "models/domain/timeline/timeline.h"

#include <QMap>

namespace readerdesk {

/// What a row held from one moment until its next write.
struct RowStretch {
    Instant from;
    SubscriptionState state;
    bool dated = true;    ///< False when nothing says when the row came to hold this
    bool recorded = true; ///< False when no change accounts for it
    bool known = true;    ///< False when the access that it gave cannot be told
    bool isCourtesy = false;
};

/// Each row's stretches, oldest first, by its subscription. `changes` are entitlementEntries(). A repair overwrites
/// the only trace that some lockouts leave, so the row that it found counts just as the row of today does.
QMap<QString, QList<RowStretch>> stretchesOfRows(const QList<TimelineEntry>& changes, const ReaderFacts& facts);

} // namespace readerdesk
