#pragma once

#include "models/core/parallel.h"
#include "models/domain/runs/run_plan.h"
#include "models/workflows/session/context.h"

#include <optional>

namespace readerdesk::workflows {

/// A killed run keeps the next waiting for this long at most.
constexpr std::chrono::seconds leaseLength = 15s;

/// The right to write as a run, renewed on another thread for as long as this exists.
class RunLease {
public:
    /// Records the run. Waits for another's lease up to `patience`, and then throws the refusal `run_in_progress`.
    RunLease(Context& context, RunScope scope, const Brakes& brakes, const QString& reason,
             std::chrono::seconds patience);

    const QString& runId() const { return m_runId; }
    /// Throws the refusal `lease_lost` if another run has taken over.
    void renew() const;

private:
    void keepRenewing(const std::stop_token& stop) const;

    const store::Store* m_store;
    QString m_runId;
    std::optional<Task<void>> m_renewal;
};

} // namespace readerdesk::workflows
