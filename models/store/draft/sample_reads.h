#pragma once

#include "models/domain/draft/sample.h"
#include "models/store/postgres/database.h"

namespace readerdesk::store {

/// Reads what worthSampling() chooses, and nothing else, in one read-only round trip.
Sample readSample(Database& database, const QList<SiteTable>& tables, const std::stop_token& stop);

} // namespace readerdesk::store
