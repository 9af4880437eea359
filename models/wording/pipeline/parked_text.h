#pragma once

#include "models/domain/pipeline/parked.h"

namespace readerdesk {

/// "41 rows are parked, for 6 causes. 9 of their readers are locked out now."
QString parkedSummary(const ParkedQueue& queue);

/// What the cause means, and what to do about it.
QString parkedAdviceText(const ParkedGroup& group, const Vocabulary& vocabulary);

/// What the site emitted for an event, or should have. Each is an outbox type, or empty.
QString emissionText(const QString& emitted, const QString& due);

} // namespace readerdesk
