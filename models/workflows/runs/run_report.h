#pragma once

#include "models/core/failure.h"
#include "models/domain/runs/affected.h"
#include "models/domain/runs/repair_status.h"

namespace readerdesk::workflows {

struct RunReport {
    RunRecord run; ///< A preview's has no id
    bool applied = false;
    QList<Repair> changes;
    QList<HeldItem> held;
    qint64 newlyHeld = 0;               ///< Of those that need attention, the ones that the last run did not hold
    QStringList skipped;                ///< Subscriptions that have just changed at Stripe, or were left out
    QList<AffectedReader> affected;     ///< After a run, also those whom it mended
    std::optional<RepairStatus> status; ///< Nothing without the ledger
    QStringList undelivered;            ///< Why the metrics file or the alert did not get through
    std::optional<Failure> blocked;     ///< Why this login could not apply a preview
    std::optional<Failure> failure;     ///< Why a run stopped early. What it had written stays

    bool isAlert() const { return status && status->isAlert(); }
    bool needsAttention() const;
};

/// What the last run held, by subscription.
using EarlierHolds = QHash<QString, HeldItem>;

/// Whether the last run did not hold it, or did for another reason.
bool isNewHold(const Hold& hold, const EarlierHolds& earlier);

/// Adds what was done for one reader, or would be.
void addToReport(RunReport& report, const Sides& sides, const Comparison& comparison, const Rules& rules,
                 const EarlierHolds& earlier);

/// Fills in the record's totals.
void sumUp(RunReport& report, Instant now, qint64 requests);

} // namespace readerdesk::workflows
