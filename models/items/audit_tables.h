#pragma once

#include "models/domain/pipeline/audit.h"
#include "models/items/table.h"

namespace readerdesk::items {

/// An event in one of an audit's lists.
struct AuditFinding {
    TracedEvent traced;
    Remedy remedy;                          ///< For a miss
    std::shared_ptr<const RowWrite> repair; ///< The one that made its change, if any
};
QList<AuditFinding> findingsOf(const QList<TracedEvent>& events, const Audit& audit);
QList<Column<AuditFinding>> missColumns();
QList<Column<AuditFinding>> noEffectColumns();
QList<Column<AuditFinding>> lateColumns();
QList<Column<AuditFinding>> notEmittedColumns();

QList<Column<Incident>> incidentColumns();

struct IncidentLockout {
    Instant incident; ///< When that began
    Lockout lockout;
};
QList<IncidentLockout> lockoutsIn(const QList<Incident>& incidents);
/// The list to apologise from.
QList<Column<IncidentLockout>> lockoutColumns();

} // namespace readerdesk::items
