#pragma once

#include "models/core/time_range.h"

namespace readerdesk {

QString dayText(Instant instant, Zone zone);    ///< 8 Mar 2026
QString momentText(Instant instant, Zone zone); ///< 8 Mar 2026 02:30
/// The same, which says so when it is in UTC.
QString zonedMomentText(Instant instant, Zone zone);
/// "8 Mar 2026 02:30 to 03:10"
QString rangeText(const TimeRange& range, Zone zone);
QString durationText(Duration duration); ///< "3 hours": the largest whole unit

} // namespace readerdesk
