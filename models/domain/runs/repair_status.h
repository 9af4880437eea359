#pragma once

#include "models/core/names.h"
#include "models/domain/runs/run_records.h"

// Whether reconciliation is finding too much.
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

} // namespace readerdesk
