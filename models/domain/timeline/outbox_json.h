#pragma once

#include "models/domain/source/rows.h"

namespace readerdesk {

/// Without its data. `published` is null, and `published_at` absent, where the profile cannot tell.
QJsonObject outboxFieldsJson(const OutboxRow& row);

} // namespace readerdesk
