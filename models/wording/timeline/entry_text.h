#pragma once

#include "models/domain/timeline/episodes.h"

// A timeline's entry in words. Ask for what is shown: a timeline can hold 10,000 events.
namespace readerdesk {

/// "Renewed Digital until 23 Jan 2027 ($9.00)"
QString entrySummary(const TimelineEntry& entry, const Rules& rules, Zone zone);
/// "Renewed Digital until 23 Jan 2027, and lost access"
QString episodeSummary(const Episode& episode, const Timeline& timeline, Zone zone);
/// What it means, in plain sentences. An action can have none.
QString entryExplanation(const TimelineEntry& entry, const Rules& rules, Zone zone);
/// A word or two: "handled", "never arrived".
QString entryStatusText(const TimelineEntry& entry);
/// Its status, and how it arrived: "stale, late".
QString standingText(const TimelineEntry& entry);

/// What this site cannot show of its events, and where to look. Empty if it shows everything.
QString blindSpotText(const Vocabulary& vocabulary);

} // namespace readerdesk
