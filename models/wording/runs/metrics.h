#pragma once

#include "models/domain/runs/repair_status.h"

namespace readerdesk {

/// Prometheus's text format. `status` is absent when the database could not be read, and the times of the
/// last complete runs are then those of the `former` text.
QByteArray metricsText(const std::optional<RepairStatus>& status, const RunRecord& run, const QByteArray& former);

} // namespace readerdesk
