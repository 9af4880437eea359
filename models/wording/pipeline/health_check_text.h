#pragma once

#include "models/domain/pipeline/health.h"

namespace readerdesk {

struct CheckLine {
    HealthCheck check;
    QString text; ///< What was seen
};

QList<CheckLine> checkLines(const Health& health, Zone zone);

QString probeText(const Probe& probe);
/// "A ping arrived at …, and the site accepted it."
QString pingText(const Ping& ping, Zone zone);
/// "6 minutes ahead of Stripe's"
QString clockOffsetText(Duration offset);
QString priceIdsText(const QList<UnplannedPrice>& prices);

} // namespace readerdesk
