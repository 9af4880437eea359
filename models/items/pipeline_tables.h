#pragma once

#include "models/domain/pipeline/audit.h"
#include "models/domain/pipeline/parked.h"
#include "models/items/table.h"

// The columns that the window shows and that commands print and export.
namespace readerdesk::items {

QList<Column<ParkedGroup>> parkedGroupColumns();
/// For events that billing has a row for.
QList<Column<TracedEvent>> webhookRowColumns();

Column<TracedEvent> eventTimeColumn();
Column<TracedEvent> eventTypeColumn();
Column<TracedEvent> eventReaderColumn();
Column<TracedEvent> eventAccessColumn();
Column<TracedEvent> eventIdColumn();

} // namespace readerdesk::items
