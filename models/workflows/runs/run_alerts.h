#pragma once

#include "models/workflows/runs/run_report.h"
#include "models/workflows/session/context.h"

namespace readerdesk::workflows {

/// Writes the metrics file, and posts to the alert webhook if there is news. Gives a sentence for each that failed.
QStringList announceRun(const Context& context, const RunReport& report);

} // namespace readerdesk::workflows
