#pragma once

#include "models/domain/pipeline/audit.h"
#include "models/domain/pipeline/health_facts.h"

// An audit of the last hour, as health counts it.
namespace readerdesk {

/// The subscription events that are not missing, and old enough for the site's rows to show them.
QList<TracedEvent> settledArrivals(const Audit& audit, const QList<EventDigest>& events);

/// `settled` are the settledArrivals(), traced. A site with a full log needs none.
HourOfEvents hourOf(const Audit& audit, const QList<TracedEvent>& settled);

} // namespace readerdesk
