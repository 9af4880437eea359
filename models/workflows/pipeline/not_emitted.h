#pragma once

#include "models/domain/pipeline/audit.h"
#include "models/workflows/session/context.h"

namespace readerdesk::workflows {

/// Fills in the events whose change a repair made: all that are unresolved, whatever their age, and those resolved
/// since the audit's range began. Stripe's events of the times that are `read` are in `audit` or in our index. It needs
/// our ledger.
void addNotEmitted(Context& context, Audit& audit, const QList<TimeRange>& read);

} // namespace readerdesk::workflows
