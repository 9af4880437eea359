#pragma once

#include "models/domain/runs/affected.h"
#include "models/domain/runs/run_records.h"
#include "models/items/table.h"

// The tables of reconciliation, for the window, the terminal and exports alike.
namespace readerdesk::items {

QList<Column<RunRecord>> runColumns();
QList<Column<Repair>> repairColumns(Zone zone);
QList<Column<HeldItem>> heldColumns();
QList<Column<Exemption>> exemptionColumns();
QList<Column<AffectedReader>> affectedColumns();

} // namespace readerdesk::items
