#pragma once

#include "models/domain/repair/resend_result.h"

namespace readerdesk {

/// What the event says.
QString resendSummary(const ResendItem& item, const Catalogue& catalogue, Zone zone);
/// Why it is refused, or what should come of it.
QString assessmentText(const ResendItem& item, const Endpoint& endpoint, const Rules& rules, Zone zone);
/// What was seen when it arrived.
QString arrivalText(ResendResult result, const Sighting& seen, const Vocabulary& vocabulary);
/// What was seen when the wait ended with no news.
QString noNewsText(ResendResult result, const ResendItem& item, const Sighting& seen, const Vocabulary& vocabulary);

} // namespace readerdesk
