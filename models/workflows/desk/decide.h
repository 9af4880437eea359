#pragma once

#include "models/domain/reader/facts.h"
#include "models/domain/repair/caution.h"
#include "models/workflows/session/guards.h"

// What a person decides about one reader's access: a block, a courtesy, or an ending.
namespace readerdesk::workflows {

struct DecisionRequest {
    ActionKind kind = ActionKind::Block; ///< Block, Unblock, Courtesy, EndCourtesy or End
    std::chrono::days days{0};           ///< Of a courtesy
    QString plan;
    QString subscriptionId; ///< Of an ending
};

/// What a preview has read. Plans are made from it without reading again.
struct DecisionGround {
    ReaderFacts facts;
    Installation installation;
};

struct DecisionPlan {
    DecisionRequest request;
    Reader reader;
    Catalogue catalogue;
    Instant from;          ///< A courtesy's days count from here
    Comparison comparison; ///< The one change, if there is any, and what stays held after an ending
    bool alreadyDone = false;
    bool accessBefore = false;
    bool accessAfter = false;
    QList<Caution> cautions;
    std::optional<Failure> blocked; ///< Why this login could not apply it
};

Role roleFor(ActionKind decision);

/// A block asks Stripe nothing.
DecisionGround readDecisionGround(Context& context, const QString& query, ActionKind kind);

/// Throws a refusal that says what can be done instead.
DecisionPlan planDecision(const DecisionGround& ground, const DecisionRequest& request);

/// Reads both sides again, and writes what was previewed or throws `changed_meanwhile`.
void applyDecision(Context& context, const DecisionPlan& plan, const Approval& approval);

} // namespace readerdesk::workflows
