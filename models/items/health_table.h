#pragma once

#include "models/items/table.h"
#include "models/wording/pipeline/health_check_text.h"

namespace readerdesk::items {

QList<Column<CheckLine>> healthCheckColumns();

} // namespace readerdesk::items
