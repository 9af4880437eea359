#pragma once

#include "models/domain/runs/run_records.h"
#include "models/workflows/session/context.h"

namespace readerdesk::workflows {

/// Marks the waiting holds whose reader now agrees with Stripe, as when the site has since handled an event. It asks
/// Stripe only about the first few whose rows have been written while they were held.
QList<HeldItem> markMendedHolds(Context& context, QList<HeldItem> items);

} // namespace readerdesk::workflows
