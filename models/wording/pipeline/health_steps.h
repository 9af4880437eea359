#pragma once

#include "models/domain/pipeline/health.h"

// The runbook's steps, as the site's traits and words shape them.
namespace readerdesk {

QStringList replaySteps(const Vocabulary& site);
QStringList recoverySteps(const Vocabulary& site);
QStringList routeSteps();
QString searchLogStep(const SiteWords& words);
QString rotatedSecretStep(const SiteWords& words);
QStringList notActingSteps(const Vocabulary& site);
/// For a pipeline that works as far as was seen.
QStringList strayEventSteps(const HealthFacts& facts);
/// The mends of the checks that fail whatever the state.
QStringList standingSteps(const Health& health);

} // namespace readerdesk
