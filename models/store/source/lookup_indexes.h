#pragma once

#include "models/store/store.h"

// The profile's indexes on the site's tables.
namespace readerdesk::store {

/// The schema of the profile's first table, as SQL.
QString readSiteSchema(const Store& store);

struct IndexStep {
    QString name; ///< Of the index, or of the table to analyse
    QString sql;
};

/// Builds each index that is missing, or that an interrupted build left invalid. Each step runs by itself.
QList<IndexStep> readIndexSteps(const Store& store);

/// Gives false, having stopped the step, as soon as the site waits for a lock behind it.
bool runGivingWay(const Store& store, const IndexStep& step);

} // namespace readerdesk::store
