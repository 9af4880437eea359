#pragma once

#include "models/core/names.h"
#include "models/domain/reader/facts.h"

namespace readerdesk {

enum class FlagKind {
    DoubleBilled,
    TwoPlans,
    Disputed,
    Refunded,
    CollectionPaused,
    PaymentRetrying,
    EndsSoon,
    RepairOpen,
    Blocked,
    Courtesy,
    Escalated,
};

constexpr Name nameOf(FlagKind value) {
    using enum FlagKind;
    switch (value) {
    case DoubleBilled: return {"double_billed", "Billed twice"};
    case TwoPlans: return {"two_plans", "Two plans"};
    case Disputed: return {"disputed", "Disputed"};
    case Refunded: return {"refunded", "Refunded"};
    case CollectionPaused: return {"collection_paused", "Payments paused"};
    case PaymentRetrying: return {"payment_retrying", "Payment overdue"};
    case RepairOpen: return {"repair_open", "Repair still open"};
    case Blocked: return {"blocked", "Withheld on purpose"};
    case Courtesy: return {"courtesy", "Courtesy access"};
    case Escalated: return {"escalated", "Escalated"};
    case EndsSoon: return {"ends_soon", "Ends soon"};
    }
    return {};
}

struct Flag {
    FlagKind kind = FlagKind::Refunded;
    QStringList evidence;
    QString planName;
    MaybeInstant endsAt;
    QString otherPlanName;
    bool underTwoCustomers = false;
    StripeReversal dispute; ///< Its status is empty if only the charge was seen
    MaybeInstant since;     ///< With the next two, of a flag that a person set
    QString actor;
    QString reason;
};

/// What an agent should know about a reader, whatever the cause.
QList<Flag> flagsOf(const ReaderFacts& facts);

struct SeenDispute {
    StripeReversal dispute;
    QString evidence; ///< Its latest stored event, or else its charge

    bool isWon() const;
};

/// One for each disputed charge, by Stripe's word or else by the latest stored event.
QList<SeenDispute> recentDisputes(const ReaderFacts& facts);

} // namespace readerdesk
