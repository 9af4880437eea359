#pragma once

#include "models/domain/source/installation.h"
#include "models/store/store.h"

// The SQL that installs our schema and the lookup indexes.
namespace readerdesk::store {

/// What setup stores for every desktop.
struct PinnedSettings {
    QString endpointId;
    bool livemode = false;
    AccessRule rule;

    bool operator==(const PinnedSettings&) const = default;
};

struct IndexStep {
    QString name; ///< Of the index, or of the table to analyse
    QString sql;
};

QStringList lookupIndexNames();

/// The migrations after `installedVersion`, the settings and the grants, to be run as one transaction.
QString schemaSql(const Store& store, int installedVersion, const PinnedSettings& settings);

/// Builds each lookup index that is missing, or that an interrupted build left invalid. Each step runs by itself.
QList<IndexStep> indexSteps(const Store& store);

} // namespace readerdesk::store
