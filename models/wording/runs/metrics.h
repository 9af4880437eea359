#pragma once

#include "models/domain/runs/repair_status.h"

namespace readerdesk {

/// Prometheus's text format. `status` is absent when the database could not be read.
QByteArray metricsText(const std::optional<RepairStatus>& status, const RunRecord& run);

} // namespace readerdesk
