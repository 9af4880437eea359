#pragma once

#include "models/domain/source/installation.h"
#include "models/store/store.h"

// What setup has installed, and the SQL that installs it.
namespace readerdesk::store {

/// The one version of our schema that this program works with: that of its last migration.
int knownSchemaVersion();

/// Throws `rows_hidden` where row-level security would make readers look as if they had nothing.
Installation readInstallation(const Store& store, const StatedRule& desktopRule);
/// What that reads if it finds what is `expected`, for Store::readAhead().
QStringList installationStatements(const Store& store, const Installation& expected);

/// What setup stores for every desktop, beside the store's profile.
struct PinnedSettings {
    QString endpointId;
    bool livemode = false;
    AccessRule rule;
    bool ruleStated = false; ///< By this setup. A rule that an earlier one stated stays stated
    RoleNames roles;
};

/// `wanted`, unless another database of the server uses those names.
RoleNames readFreeRoleNames(const Store& store, const RoleNames& wanted);

/// The logins that hold either role, each with the higher that it holds.
QMap<QString, Role> readLogins(const Store& store, const RoleNames& roles);

/// The roles that this login's default privileges would let read our tables.
QStringList readDefaultReaders(const Store& store);

/// The migrations that are new, then every function, view and grant afresh, to be run as one transaction.
QString schemaSql(const Store& store, const Installation& installed, const PinnedSettings& settings);

} // namespace readerdesk::store
