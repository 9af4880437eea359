#pragma once

#include "models/domain/pipeline/audit.h"
#include "models/items/table.h"

namespace readerdesk::items {

/// An event that an audit found missing or without effect.
struct AuditFinding {
    TracedEvent traced;
    Remedy remedy; ///< For a miss
};
QList<AuditFinding> findingsOf(const QList<TracedEvent>& events, const Endpoint& endpoint, Instant now);
QList<Column<AuditFinding>> missColumns();
QList<Column<AuditFinding>> noEffectColumns();

} // namespace readerdesk::items
