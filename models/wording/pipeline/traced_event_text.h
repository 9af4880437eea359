#pragma once

#include "models/domain/pipeline/traced_event.h"

namespace readerdesk {

/// "9 of their readers are locked out now."
QString lockedOutText(const ReaderCounts& counts);

/// "Resolved", "Harmless: repaired", or nothing while it is open.
QString sequelText(const TracedEvent& traced);

/// The reader's address, or else an id.
QString personText(const TracedEvent& traced);

} // namespace readerdesk
