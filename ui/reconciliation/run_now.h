#pragma once

#include "models/workflows/runs/reconcile_many.h"
#include "ui/actions/actions.h"

namespace readerdesk::ui {

/// The guarded action that makes a run for real, after this preview of it.
SimpleAction runAfterPreview(const workflows::RunReport& preview);

} // namespace readerdesk::ui
