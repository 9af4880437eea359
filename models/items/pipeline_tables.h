#pragma once

#include "models/domain/health.h"
#include "models/domain/parked.h"
#include "models/items/table.h"

// The columns that the window shows and that commands print and export.
namespace readerdesk::items {

QList<Column<ParkedGroup>> parkedGroupColumns();
/// For events that billing has a row for.
QList<Column<TracedEvent>> webhookRowColumns();

/// A miss, and what can be done about it.
struct Miss {
    TracedEvent traced;
    Remedy remedy;
};
QList<Miss> missesOf(const QList<TracedEvent>& events, const Audit& audit);
QList<Column<Miss>> missColumns();

QList<Column<HealthCheck>> healthCheckColumns();

} // namespace readerdesk::items
