#pragma once

#include "models/domain/source/evidence.h"
#include "models/workflows/session/context.h"

namespace readerdesk::workflows {

/// Ours, with the account's others. A site with a full log has no use for those, and then Stripe is not asked.
Endpoints withOtherEndpoints(Context& context, const Endpoint& ours);

} // namespace readerdesk::workflows
