#pragma once

#include "models/core/failure.h"
#include "models/core/names.h"
#include "models/domain/source/stated_rule.h"
#include "models/domain/source/writes.h"

#include <QMap>

namespace readerdesk {

enum class Role { None, Support, Engineer };

constexpr Name nameOf(Role value) {
    using enum Role;
    switch (value) {
    case None: return {"none"};
    case Support: return {"support"};
    case Engineer: return {"engineer"};
    }
    return {};
}

/// PostgreSQL's roles belong to the whole server, so each of its databases has a pair of its own.
struct RoleNames {
    QString support = "readerdesk_support";
    QString engineer = "readerdesk_engineer";

    bool operator==(const RoleNames&) const = default;
    const QString& of(Role role) const { return role == Role::Engineer ? engineer : support; }
};

/// Our schema, against the one version that this program knows.
enum class SchemaState { Absent, Older, Current, Newer };

/// What a login finds in the database: who it is, and what setup has installed.
struct Installation {
    Instant now; ///< The database's clock
    QString login;
    Role role = Role::None;
    bool replica = false;
    bool indexed = false; ///< The lookup indexes exist and are valid
    Writes writes;
    QMap<QString, QString> leftOut; ///< The statements that failed setup's trial, each with why
    QList<bool> storedModes;        ///< The `livemode` values in a sample of stored payloads

    SchemaState schema = SchemaState::Absent;
    int schemaVersion = 0;       ///< 0 without setup
    bool ledgerReadable = false; ///< Only ever of the current schema
    RoleNames roles;
    QString pinnedEndpoint;
    std::optional<bool> pinnedLivemode;
    QString storedProfile; ///< The text of the profile file that setup was given, if any

    AccessRule rule; ///< The one in force
    std::optional<AccessRule> storedRule;
    bool ruleIsStored = false; ///< It was stated at setup, so it overrides this desktop's
    bool ruleDiffers = false;  ///< This desktop states another than the stored one

    /// Settles the four fields above. A stored rule that setup only assumed yields to the desktop's.
    void adoptRule(const AccessRule& stored, bool statedAtSetup, const StatedRule& desktop);
};

/// What keeps this login from doing what needs `needed`, or nothing.
std::optional<FailureCode> obstacleToActing(const Installation& installation, Role needed);

/// Whether a key of this mode cannot speak for this database.
bool isWrongMode(const Installation& installation, bool keyIsLive);

} // namespace readerdesk
