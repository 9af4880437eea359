#include "models/domain/runs/repair_status.h"

namespace readerdesk {

AlertLevel RepairStatus::level() const {
    if (totalOf(repairs) >= alertFrom) {
        return AlertLevel::Incident;
    }
    return totalOf(repairs) >= noticeFrom ? AlertLevel::Notice : AlertLevel::Healthy;
}

bool RepairStatus::isBraked() const {
    return waiting.contains(codeOf(HoldReason::TooManyRevocations)) ||
           waiting.contains(codeOf(HoldReason::TooManyChanges));
}

Tone RepairStatus::tone() const {
    if (isAlert() || isBraked()) {
        return Tone::Problem;
    }
    return level() == AlertLevel::Notice || !waiting.isEmpty() || fullRunIsOverdue() ? Tone::Warning : Tone::Good;
}

} // namespace readerdesk
