#pragma once

#include "models/domain/source/site_tables.h"
#include "models/store/postgres/database.h"

namespace readerdesk::store {

/// Every table and view of the site, in every schema. It needs no profile, and no privilege.
SiteTables readSiteTables(Database& database, const std::stop_token& stop);

struct FirstLook {
    SiteTables tables;
    QString storedProfile; ///< The text that setup keeps, if any
};

/// The tables on the search path, those called one of `names` (in lower case), and those that these refer to.
FirstLook takeFirstLook(Database& database, const QStringList& names, const std::stop_token& stop);

} // namespace readerdesk::store
