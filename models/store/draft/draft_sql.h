#pragma once

#include "models/domain/draft/drafted_sql.h"

namespace readerdesk::store {

/// The queries, repairs and indexes that a layout calls for. It runs nothing.
DraftedSql draftSql(const Layout& layout);

} // namespace readerdesk::store
