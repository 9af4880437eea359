#pragma once

#include "models/domain/pipeline/resolve.h"

namespace readerdesk {

/// What resolving these does and does not do, or what it did. It names the readers who stay locked out. `further`
/// repaired rows did not fit in the plan.
QString resolveText(const ResolvePlan& plan, qint64 further = 0);
QString reopenText(const ResolvePlan& plan);

/// Why these ids are refused.
QString unknownEventsText(const QList<TracedEvent>& events);

} // namespace readerdesk
