#pragma once

#include "models/domain/pipeline/health.h"
#include "models/workflows/session/context.h"

namespace readerdesk::workflows {

/// The runbook. It asks Stripe afresh about the last hour, and sends the endpoint one unsigned, empty request.
/// What Stripe fails to give is marked unseen; a key or an endpoint that is set wrongly throws.
Health checkHealth(Context& context);

/// Only as much of it as decides the state. It probes the endpoint only to explain events that are missing.
Health checkDelivery(Context& context);

std::optional<Ping> lastPing(Context& context);

/// Watches the site's rows for a later ping than `known`, until the site has finished with it. Nothing if none came.
/// Throws where the site keeps no full log.
std::optional<Ping> awaitPing(Context& context, const std::optional<Ping>& known, Duration patience);

} // namespace readerdesk::workflows
