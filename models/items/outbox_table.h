#pragma once

#include "models/domain/pipeline/outbox.h"
#include "models/items/table.h"

namespace readerdesk::items {

QList<Column<OutboxEntry>> outboxColumns();

} // namespace readerdesk::items
