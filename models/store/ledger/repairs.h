#pragma once

#include "models/domain/repair/comparison.h"
#include "models/store/store.h"

namespace readerdesk::store {

/// Writes the changes, their ledger rows and the reader's touch in one transaction. With a `runId` they belong to that
/// run, which must hold the lease; without one they are an action of their own.
///
/// If a row is no longer what was compared, nothing is changed and all is recorded as held. Gives what was recorded.
Comparison writeRepairs(const Store& store, const ReaderId& readerId, Comparison comparison, const QString& reason,
                        const QString& runId = {});

} // namespace readerdesk::store
