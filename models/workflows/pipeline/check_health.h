#pragma once

#include "models/domain/pipeline/health.h"
#include "models/workflows/session/context.h"

namespace readerdesk::workflows {

/// The runbook. It asks Stripe afresh about the last hour, and sends the endpoint one unsigned, empty request.
Health checkHealth(Context& context);

} // namespace readerdesk::workflows
