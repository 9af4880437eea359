#pragma once

#include "models/domain/pipeline/health.h"
#include "models/domain/pipeline/parked.h"
#include "models/items/table.h"

// The columns that the window shows and that commands print and export.
namespace readerdesk::items {

QList<Column<ParkedGroup>> parkedGroupColumns();
/// For events that billing has a row for.
QList<Column<TracedEvent>> webhookRowColumns();

/// An event that an audit found missing or without effect.
struct AuditFinding {
    TracedEvent traced;
    Remedy remedy; ///< For a miss
};
QList<AuditFinding> findingsOf(const QList<TracedEvent>& events, const Endpoint& endpoint, Instant now);
QList<Column<AuditFinding>> missColumns();
QList<Column<AuditFinding>> noEffectColumns();

QList<Column<HealthCheck>> healthCheckColumns();

} // namespace readerdesk::items
