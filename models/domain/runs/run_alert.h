#pragma once

#include "models/core/names.h"
#include "models/domain/runs/run_records.h"

// Whether reconciliation is finding too much, in words and in figures.
namespace readerdesk {

/// A nightly run that is older than this has been missed.
constexpr auto fullRunOverdueAfter = 26h;

enum class AlertLevel { Healthy, Notice, Incident };

constexpr Name nameOf(AlertLevel value) {
    using enum AlertLevel;
    switch (value) {
    case Healthy: return {"healthy"};
    case Notice: return {"notice"};
    case Incident: return {"incident"};
    }
    return {};
}

struct RepairStatus {
    Instant now;
    Tally repairs;              ///< Of the last hour, by cause
    Tally waiting;              ///< Holds that are neither acknowledged nor exempt, by reason
    MaybeInstant lastRecentRun; ///< When the last complete one began
    MaybeInstant lastFullRun;
    int noticeFrom = 1; ///< Repairs in an hour
    int alertFrom = 1;

    AlertLevel level() const;
    bool isAlert() const { return level() == AlertLevel::Incident; }
    /// A brake has held changes, and nobody has looked at them.
    bool isBraked() const;
    bool fullRunIsOverdue() const { return !lastFullRun || now - *lastFullRun > fullRunOverdueAfter; }
    Tone tone() const;
};

QString repairsHeadline(const RepairStatus& status); ///< "Incident: 41 repairs in the last hour"
QString causesText(const RepairStatus& status);      ///< Empty without repairs
QString waitingText(const RepairStatus& status);     ///< Empty if no hold waits
QString lastRunsText(const RepairStatus& status);
/// All of the above.
QString statusSummary(const RepairStatus& status);

/// Prometheus's text format. `status` is absent when the database could not be read.
QByteArray metricsText(const std::optional<RepairStatus>& status, const RunRecord& run);

} // namespace readerdesk
