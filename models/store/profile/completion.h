#pragma once

#include "models/store/postgres/database.h"
#include "models/store/profile/profile_toml.h"
#include "models/store/source/source_profile.h"

namespace readerdesk::store {

/// Whom to blame for a query, and what they can do beyond mending its text.
struct QueryOrigin {
    ProfileReader reader;
    QString advice;
};

/// Asks the database, in one round trip, what each query gives. Then gives `profile` every relation and column, the
/// types of its ids and the tables that it reads, and makes its vocabulary say what this login can see.
void completeProfile(SourceProfile& profile, bool storesStated,
                     const std::function<QueryOrigin(const QString&)>& origin, Database& database,
                     const std::stop_token& stop);

} // namespace readerdesk::store
