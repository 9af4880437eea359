#pragma once

#include "models/domain/source/rows.h"

namespace readerdesk {

/// What a person has decided about a reader, and still holds. Every repair heeds it.
struct Decision {
    enum class Kind { Block, Courtesy, Ending };

    Kind kind = Kind::Block;
    ReaderId readerId;
    QString subscriptionId; ///< Of the row that was written, or its customer's where it names none
    Instant at;
    QString actor;
    QString reason;
    std::optional<SubscriptionState> before;
    SubscriptionState after;

    /// A courtesy's end, which is its period's also where the site stores no period.
    Instant until() const { return after.period.end.value_or(at); }
};

constexpr Name nameOf(Decision::Kind value) {
    switch (value) {
    case Decision::Kind::Block: return {"block"};
    case Decision::Kind::Courtesy: return {"courtesy"};
    case Decision::Kind::Ending: return {"ending"};
    }
    return {};
}

inline const Decision* decisionOf(const QList<Decision>& decisions, Decision::Kind kind) {
    const auto found = std::ranges::find(decisions, kind, &Decision::kind);
    return found == decisions.end() ? nullptr : &*found;
}

// The reason codes of what people decide.
constexpr auto courtesyGiven = "courtesy";
constexpr auto courtesyEnded = "courtesy_ended";
constexpr auto courtesyReplaced = "courtesy_replaced";
constexpr auto endedByDecision = "ended_by_decision";

} // namespace readerdesk
