#pragma once

#include "models/domain/pipeline/outbox.h"
#include "models/domain/source/installation.h"
#include "models/store/store.h"

namespace readerdesk::store {

/// Newest first, each with its event and its reader.
QList<OutboxEntry> readOutboxEntries(const Store& store, const Installation& installation, const OutboxFilter& filter,
                                     qint64 limit);

} // namespace readerdesk::store
