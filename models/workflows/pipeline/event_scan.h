#pragma once

#include "models/store/ledger/event_index.h"
#include "models/workflows/session/context.h"

namespace readerdesk::workflows {

/// Gets events as they are read, with the times that they and earlier ones complete for good. That leaves out the last
/// minutes, in which Stripe may yet list more. It runs on the task's own thread.
using ScanHandler = std::function<void(const store::IndexedEvents&)>;

/// Lists all of Stripe's events in `ranges`, which are in whole seconds. A busy range is read side by side.
/// On a failure or a stop, `handle` gets all that was read before the Failure is thrown.
void scanEvents(Context& context, const QList<TimeRange>& ranges, const ScanHandler& handle);

} // namespace readerdesk::workflows
