#pragma once

#include "models/core/names.h"
#include "models/domain/repair/change.h"

namespace readerdesk {

/// Why a difference is not written, as programs and the ledger are told.
enum class HoldReason {
    UnknownPlan,
    UnknownCustomer,
    NotFoundAtStripe,
    NeedsDecision,
    NeedsEngineer,
    ChangedMeanwhile,
    TooManyRevocations,
    TooManyChanges,
    Exempt,
    WriteFailed,
    OutcomeUnknown,
    ReadFailed,
    Skipped,
    NoStatement,
    Blocked,
};

constexpr Name nameOf(HoldReason value) {
    using enum HoldReason;
    switch (value) {
    case UnknownPlan: return {"unknown_plan", "Price without a plan"};
    case UnknownCustomer: return {"unknown_customer", "Customer without a reader"};
    case NotFoundAtStripe: return {"not_found_at_stripe", "Not found at Stripe"};
    case NeedsDecision: return {"needs_decision", "Needs a decision"};
    case NeedsEngineer: return {"needs_engineer", "Needs an engineer"};
    case ChangedMeanwhile: return {"changed_meanwhile", "Changed meanwhile"};
    case TooManyRevocations: return {"too_many_revocations", "Too many revocations"};
    case TooManyChanges: return {"too_many_changes", "Too many changes"};
    case Exempt: return {"exempt", "Exemption"};
    case WriteFailed: return {"write_failed", "Could not be written"};
    case OutcomeUnknown: return {"outcome_unknown", "Outcome unknown"};
    case ReadFailed: return {"read_failed", "Could not be read"};
    case NoStatement: return {"no_statement", "Cannot be written here"};
    case Skipped: return {"skipped", "Skipped"};
    case Blocked: return {"blocked", "Withheld on purpose"};
    }
    return {};
}

/// The same, exactly. Each comment says what Hold::about is.
enum class Obstacle {
    // No write can mend these.
    PriceWithoutPlan, ///< The prices
    NoReader,         ///< The customer
    Vanished,
    StatusNotStorable, ///< The status
    NotAnAccount,
    SecondOnPlan, ///< The subscription that has the plan
    Misplaced,
    EndlessRow, ///< Stripe's status
    Unread,     ///< The trouble
    // The site's own rule and Stripe's state disagree, and its row is not to blame.
    HiddenByNewer, ///< The newer subscription
    CollectionPaused,
    FurtherCustomer, ///< The customer, who is not the reader's first
    SiteGrants,      ///< Stripe's status
    NeverPaid,       ///< Nothing: the hold goes by the customer, having no subscription
    // A write would harm the reader.
    PaysElsewhere, ///< The unlinked customer
    PaysUnderHeld, ///< The subscription that is paid and not mirrored
    OthersUnread,  ///< The trouble
    // It is a person's to decide.
    GivenByHand,
    EndedByHand,
    Disowned, ///< The customer whose link was withdrawn
    Exempt,
    Blocked,
    NeedsEngineer,
    TooManyRevocations, ///< The limit
    TooManyChanges,     ///< The limit
    NoStatement,        ///< The site's sync command
    // Not this time.
    InFlight,
    LeftOut,
    CourtesyStands,
    Moved,
    WriteFailed,    ///< The trouble
    OutcomeUnknown, ///< The trouble
};

/// A difference that is not written.
struct Hold {
    QString subscriptionId;
    Obstacle obstacle = Obstacle::Moved;
    QString about;
    std::optional<Change> change; ///< What was held back, where a write would be possible
    MaybeInstant exemptUntil;
    QString waitsFor; ///< Another subscription, if the obstacle is that one's

    HoldReason reason() const;
};

Hold holdBack(const Change& change, Obstacle obstacle, const QString& about = {});

} // namespace readerdesk
