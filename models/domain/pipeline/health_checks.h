#pragma once

#include "models/domain/pipeline/health.h"

namespace readerdesk {

/// In the runbook's order.
QList<HealthCheck> healthChecks(const HealthFacts& facts, const Vocabulary& vocabulary);

/// The types that billing acts on and the endpoint is not subscribed to, sorted.
QStringList typesLacking(const Endpoint& endpoint, const Vocabulary& vocabulary);

bool mostAreMissing(const Audit& audit);
bool mostHadNoEffect(const PipelineCounts& counts);
QString probeText(const Probe& probe);
/// Without the password or token that an endpoint's address can hold.
QString shownUrl(const Endpoint& endpoint);

} // namespace readerdesk
