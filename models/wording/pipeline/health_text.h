#pragma once

#include "models/domain/pipeline/health.h"

namespace readerdesk {

struct HealthText {
    QString title;
    QString evidence;  ///< What was seen that decides the state
    QString inference; ///< What was concluded and not seen. Empty if nothing
    QStringList steps; ///< The runbook's, in order
};

HealthText describeHealth(const Health& health, Zone zone);

/// What came of watching for a ping for `waited`.
QString pingWatchText(const std::optional<Ping>& ping, Duration waited, Zone zone);

} // namespace readerdesk
