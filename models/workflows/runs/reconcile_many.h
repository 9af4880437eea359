#pragma once

#include "models/domain/runs/affected.h"
#include "models/domain/runs/run_alert.h"
#include "models/workflows/runs/run_lease.h"
#include "models/workflows/session/guards.h"

// Runs: reconciliation of everyone, or of all that changed lately.
namespace readerdesk::workflows {

struct RunRequest {
    RunScope scope = RunScope::Recent;
    Brakes brakes;
    /// For another run's lease. This outlasts a killed run's.
    std::chrono::seconds patience = leaseLength + 2s;

    /// With the configured brakes.
    static RunRequest of(RunScope scope, const Configuration& configuration);
};

struct RunReport {
    RunRecord run; ///< A preview's has no id
    bool applied = false;
    QList<Repair> changes;
    QList<HeldItem> held;
    qint64 newlyHeld = 0; ///< Of those that need attention, the ones that the last run did not hold
    QStringList skipped;
    QList<AffectedReader> affected;     ///< After a run, those whom it could not help
    std::optional<RepairStatus> status; ///< Nothing without the ledger
    QStringList undelivered;            ///< Why the metrics file or the alert did not get through
    std::optional<Failure> blocked;     ///< Why this login could not apply a preview
    std::optional<Failure> failure;     ///< Why a run stopped early. What it had written stays

    bool isAlert() const { return status && status->isAlert(); }
    bool needsAttention() const;
};

/// Needs no setup, and writes nothing.
RunReport previewRun(Context& context, const RunRequest& request);

/// Throws only before the run begins. It records the run, writes the metrics file and sends the alert.
RunReport applyRun(Context& context, const RunRequest& request, const Approval& approval);

} // namespace readerdesk::workflows
