#include "models/workflows/runs/run_lease.h"

#include "models/store/ledger/run_log.h"

#include <spdlog/spdlog.h>

namespace readerdesk::workflows {

RunLease::RunLease(Context& context, RunScope scope, const Brakes& brakes, const QString& reason,
                   std::chrono::seconds patience)
    : m_store(&context.store()) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (m_runId.isEmpty()) {
        try {
            m_runId = store::beginRun(*m_store, scope, brakes, reason, leaseLength);
        } catch (const Failure& failure) {
            if (failure.code != FailureCode::RunInProgress) {
                throw;
            }
            if (std::chrono::steady_clock::now() >= deadline) {
                throw Failure(failure.code, Tr::tr("Another run is at work, and only one may write at a time. Try "
                                                   "again when it has ended, or give --wait more seconds."));
            }
            context.report({Tr::tr("Waiting for another run to end")});
            sleepFor(1s, context.stop());
        }
    }
    m_renewal.emplace(std::stop_token(), [this](const std::stop_token& stop) { keepRenewing(stop); });
}

void RunLease::renew() const {
    store::renewLease(*m_store, m_runId, leaseLength);
}

void RunLease::keepRenewing(const std::stop_token& stop) const {
    while (!stop.stop_requested()) {
        try {
            sleepFor(leaseLength / 5, stop);
            renew();
        } catch (const Failure& failure) {
            // Every write checks the lease, so a missed renewal is met there.
            spdlog::debug("lease not renewed: {}", nameOf(failure.code).code);
        }
    }
}

} // namespace readerdesk::workflows
