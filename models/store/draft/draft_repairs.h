#pragma once

#include "models/domain/draft/drafted_sql.h"

namespace readerdesk::store {

/// What tells the holder's rows apart.
Place rowKeyOf(const Layout& layout);

/// Only `repair`, and what it lacks.
DraftedSql draftRepairs(const Layout& layout);

} // namespace readerdesk::store
