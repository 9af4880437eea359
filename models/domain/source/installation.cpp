#include "models/domain/source/installation.h"

#include "models/core/text.h"

namespace readerdesk {

std::optional<Failure> whyCannotAct(const Installation& installation, Role needed) {
    if (!installation.repairableSchema) {
        return Failure(FailureCode::UnknownSchema,
                       Tr::tr("Repairs know only the billing service's own tables, and this source "
                              "profile reads others."));
    }
    if (installation.schemaVersion == 0) {
        return Failure(FailureCode::NotSetUp,
                       Tr::tr("Readerdesk is not set up in this database, so it can only read. The "
                              "database's owner can run “readerdesk setup”."));
    }
    if (installation.schemaVersion > knownSchemaVersion) {
        return Failure(FailureCode::ProgramTooOld,
                       Tr::tr("A newer Readerdesk has set this database up, so this one only reads. "
                              "Upgrade Readerdesk."));
    }
    if (installation.schemaVersion < knownSchemaVersion) {
        return Failure(FailureCode::NotSetUp,
                       Tr::tr("An older Readerdesk set this database up. The database's owner can "
                              "upgrade it with “readerdesk setup”."));
    }
    if (installation.role < needed) {
        return Failure(needed == Role::Engineer ? FailureCode::NeedsEngineer : FailureCode::NeedsSupport,
                       Tr::tr("This needs the role readerdesk_%1, which the login %2 does not hold.")
                           .arg(codeOf(needed), installation.login));
    }
    if (installation.replica) {
        return Failure(FailureCode::ReadOnlyDatabase,
                       Tr::tr("This connection is read-only, as on a replica. Connect to the "
                              "primary database to make changes."));
    }
    return std::nullopt;
}

std::optional<Failure> whyWrongMode(const Installation& installation, bool keyIsLive) {
    const bool notPinned = installation.pinnedLivemode == !keyIsLive;
    const bool notStored = !installation.storedModes.isEmpty() && !installation.storedModes.contains(keyIsLive);
    if (!notPinned && !notStored) {
        return std::nullopt;
    }
    return Failure(FailureCode::WrongMode,
                   keyIsLive ? Tr::tr("The Stripe key is a live one, and this database belongs to test "
                                      "mode. Use a test key here.")
                             : Tr::tr("The Stripe key is a test one, and this database belongs to live "
                                      "mode. Use a live key here."));
}

} // namespace readerdesk
