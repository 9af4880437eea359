#include "models/domain/repair/hold.h"

namespace readerdesk {

HoldReason Hold::reason() const {
    using enum Obstacle;
    switch (obstacle) {
    case PriceWithoutPlan: return HoldReason::UnknownPlan;
    case NoReader: return HoldReason::UnknownCustomer;
    case Vanished: return HoldReason::NotFoundAtStripe;
    case Unread:
    case OthersUnread: return HoldReason::ReadFailed;
    case Exempt: return HoldReason::Exempt;
    case NeedsEngineer: return HoldReason::NeedsEngineer;
    case TooManyRevocations: return HoldReason::TooManyRevocations;
    case TooManyChanges: return HoldReason::TooManyChanges;
    case Blocked: return HoldReason::Blocked;
    case InFlight:
    case CourtesyStands:
    case LeftOut: return HoldReason::Skipped;
    case NoStatement: return HoldReason::NoStatement;
    case Moved: return HoldReason::ChangedMeanwhile;
    case WriteFailed: return HoldReason::WriteFailed;
    case OutcomeUnknown: return HoldReason::OutcomeUnknown;
    case StatusNotStorable:
    case NotAnAccount:
    case SecondOnPlan:
    case Misplaced:
    case EndlessRow:
    case HiddenByNewer:
    case CollectionPaused:
    case FurtherCustomer:
    case SiteGrants:
    case NeverPaid:
    case PaysElsewhere:
    case PaysUnderHeld:
    case GivenByHand:
    case EndedByHand:
    case Disowned: break;
    }
    return HoldReason::NeedsDecision;
}

Hold holdBack(const Change& change, Obstacle obstacle, const QString& about) {
    return {change.subscriptionId, obstacle, about, change};
}

} // namespace readerdesk
