#pragma once

#include "models/domain/runs/repair_status.h"
#include "models/domain/runs/run_settings.h"
#include "models/store/store.h"

// Runs, their lease and what they hold, in our own schema.
namespace readerdesk::store {

/// Records the run and takes the lease. Gives the run's id, or throws the refusal `run_in_progress`.
QString beginRun(const Store& store, RunScope scope, const Brakes& brakes, const QString& reason,
                 std::chrono::seconds lease);
/// Throws the refusal `lease_lost` once another run has taken over.
void renewLease(const Store& store, const QString& runId, std::chrono::seconds lease);
/// Gives the lease back. A complete run's holds replace the earlier ones, but for those of `skipped` subscriptions.
void finishRun(const Store& store, const RunRecord& run, const QList<HeldItem>& held, const QStringList& skipped);

RepairStatus readRepairStatus(const Store& store, const ReconcileSettings& settings);
/// Newest first.
QList<RunRecord> readRuns(const Store& store, int limit);
/// Oldest first, up to the present hour, with the empty ones.
QList<HourOfRepairs> readRepairsByHour(const Store& store, int hours);
/// Grouped by cause.
QList<LedgerChange> readChangesOfRun(const Store& store, const QString& runId);

/// Of each reader these give only the id.
QList<HeldItem> readHeldItems(const Store& store);
QList<Exemption> readExemptions(const Store& store);
/// Everyone's.
QList<Decision> readDecisions(const Store& store);

/// The subscriptions whose repair a late delivery may have undone.
QStringList readOpenRepairs(const Store& store);

} // namespace readerdesk::store
