#pragma once

#include "models/core/failure.h"
#include "models/core/names.h"
#include "models/domain/source/access.h"

namespace readerdesk {

/// The newest version of our schema that this program knows.
constexpr int knownSchemaVersion = 5;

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

/// What a login finds in the database: who it is, and what setup has installed.
struct Installation {
    Instant now; ///< The database's clock
    QString login;
    Role role = Role::None;
    bool replica = false;
    bool indexed = false; ///< The lookup indexes exist and are valid
    bool repairableSchema = true;
    QList<bool> storedModes; ///< The `livemode` values in a sample of stored payloads

    int schemaVersion = 0; ///< 0 without setup
    bool ledgerReadable = false;
    QString pinnedEndpoint;
    std::optional<bool> pinnedLivemode;
    AccessRule rule; ///< The one stored by setup, or else this desktop's
    bool ruleIsStored = false;
};

/// Why this login cannot do what needs `needed`, or nothing if it can. Disabled buttons show the message.
std::optional<Failure> whyCannotAct(const Installation& installation, Role needed);

/// Why a key of this mode cannot speak for this database, or nothing if it can.
std::optional<Failure> whyWrongMode(const Installation& installation, bool keyIsLive);

} // namespace readerdesk
