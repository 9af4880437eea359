#pragma once

#include "models/domain/timeline/timeline.h"

namespace readerdesk {

/// A time without access that is over. Its entries are the timeline's.
struct PastLockout {
    TimeRange range;
    std::optional<TimelineEntry> ending; ///< The change that took access away, if one did
    std::optional<TimelineEntry> event;  ///< Otherwise the event that should have given or kept it, if it is known
    TimelineEntry mend;                  ///< The change that gave it back
    std::optional<TimeRange> incident;   ///< A remembered outage that `event` fell in
    qsizetype earlier = 0;               ///< Further lockouts before this one
    QString resentBy;                    ///< Who asked Stripe for the delivery that gave access back, if anyone
};

/// The latest that ended in the last 30 days. Only records of both its start and its end make one.
std::optional<PastLockout> pastLockout(const Timeline& timeline, const StoredFacts& stored);

/// The repair or resend of the last 30 days that gave access back, where no record says since when it was lacking.
std::optional<TimelineEntry> undatedRestoring(const Timeline& timeline);

/// The change of ours that ended the reader's access, if they have had none since.
std::optional<TimelineEntry> endingByUs(const Timeline& timeline);

} // namespace readerdesk
