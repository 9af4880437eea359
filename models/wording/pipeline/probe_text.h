#pragma once

#include "models/domain/pipeline/health_checks.h"

// What came of knocking at the endpoint.
namespace readerdesk {

QString probeText(const Probe& probe, const Traits& traits);
/// "A ping arrived at …, and the site accepted it."
QString pingText(const Ping& ping, Zone zone);
/// "6 minutes ahead of Stripe's"
QString clockOffsetText(Duration offset);

} // namespace readerdesk
