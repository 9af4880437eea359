#pragma once

#include "models/workflows/runs/run_lease.h"
#include "models/workflows/runs/run_report.h"
#include "models/workflows/session/guards.h"

// Runs: reconciliation of everyone, or of all that changed lately.
namespace readerdesk::workflows {

struct RunRequest {
    RunScope scope = RunScope::Recent;
    Brakes brakes;
    /// For another run's lease. This outlasts a killed run's.
    std::chrono::seconds patience = leaseLength + 2s;
    bool restorationsOnly = false;
    QSet<QString> leftOut; ///< Subscriptions

    /// With the configured brakes.
    static RunRequest of(RunScope scope, const Configuration& configuration);
};

/// Needs no setup, and writes nothing.
RunReport previewRun(Context& context, const RunRequest& request);

/// Throws only before the run begins. It records the run, writes the metrics file and sends the alert.
RunReport applyRun(Context& context, const RunRequest& request, const Approval& approval);

} // namespace readerdesk::workflows
