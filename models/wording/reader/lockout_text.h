#pragma once

#include "models/domain/reader/past_lockout.h"
#include "models/wording/voice.h"

namespace readerdesk {

/// When they were out, why, what ended it, and the incident that it was part of.
QString pastLockoutText(const PastLockout& lockout, const Voice& voice);

/// Who of ours ended their access, and when.
QString restoringText(const TimelineEntry& mend, const Voice& voice);
QString endingByUsText(const TimelineEntry& ending, const Voice& voice);

} // namespace readerdesk
