#pragma once

#include "models/domain/pipeline/health.h"

namespace readerdesk {

struct CheckLine {
    HealthCheck check;
    QString text; ///< What was seen
};

QList<CheckLine> checkLines(const Health& health, Zone zone);

} // namespace readerdesk
