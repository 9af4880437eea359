#pragma once

#include "models/domain/pipeline/incident.h"

namespace readerdesk {

/// "Mended", "3 still locked out"
QString incidentStateText(const Incident& incident);

/// "An incident, 8 Mar 2026 02:30 to 03:10: 40 events arrived late. 12 readers were locked out. It is mended."
QString incidentText(const Incident& incident, Zone zone);

/// "2 incidents, 1 not mended"
QString incidentsHeadline(const QList<Incident>& incidents);

/// From which times an incident would be known.
QString auditedTimesText(const QList<TimeRange>& audited, Zone zone);

} // namespace readerdesk
