#pragma once

#include "models/workflows/runs/run_lease.h"

namespace readerdesk::workflows {

/// Writes one reader's changes in a run, and gives what was written. If the database turns this one write down, its
/// changes are held and the run goes on.
Comparison commitInRun(const Context& context, const RunLease& lease, const QString& reason, const Sides& sides,
                       const Comparison& decided);

} // namespace readerdesk::workflows
