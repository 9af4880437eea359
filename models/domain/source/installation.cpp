#include "models/domain/source/installation.h"

namespace readerdesk {

void Installation::adoptRule(const AccessRule& stored, bool statedAtSetup, const StatedRule& desktop) {
    storedRule = stored;
    ruleIsStored = statedAtSetup;
    ruleDiffers = desktop.contradicts(stored);
    rule = statedAtSetup ? stored : desktop.over(stored);
}

std::optional<FailureCode> obstacleToActing(const Installation& installation, Role needed) {
    if (installation.schema != SchemaState::Current) {
        return installation.schema == SchemaState::Newer ? FailureCode::ProgramTooOld : FailureCode::NotSetUp;
    }
    if (installation.role < needed) {
        return needed == Role::Engineer ? FailureCode::NeedsEngineer : FailureCode::NeedsSupport;
    }
    if (installation.replica) {
        return FailureCode::ReadOnlyDatabase;
    }
    // The preview would go by one rule, and the write function by another.
    if (installation.ruleDiffers && !installation.ruleIsStored) {
        return FailureCode::AccessRuleDiffers;
    }
    return std::nullopt;
}

bool isWrongMode(const Installation& installation, bool keyIsLive) {
    // Once a site has gone live, a sample may still meet only what its tests left.
    if (installation.pinnedLivemode == true) {
        return !keyIsLive;
    }
    return installation.pinnedLivemode == !keyIsLive ||
           (!installation.storedModes.isEmpty() && !installation.storedModes.contains(keyIsLive));
}

} // namespace readerdesk
