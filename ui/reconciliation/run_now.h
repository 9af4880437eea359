#pragma once

#include "models/workflows/runs/run_report.h"
#include "ui/widgets/workspace.h"

namespace readerdesk::ui {

/// Opens the guarded action that makes a run for real, after this preview of it.
void askToRunNow(Workspace& workspace, QWidget* parent, const workflows::RunReport& preview);

} // namespace readerdesk::ui
