#include "models/workflows/desk/decide.h"

#include "models/domain/repair/courtesy.h"
#include "models/domain/repair/policy.h"
#include "models/store/source/reader_reads.h"
#include "models/wording/desk/decision_text.h"
#include "models/wording/repair/repair_text.h"
#include "models/workflows/reader/find_reader.h"
#include "models/workflows/reader/gathering.h"
#include "models/workflows/repair/commit.h"

#include <spdlog/spdlog.h>

namespace readerdesk::workflows {
namespace {

bool isAboutABlock(ActionKind kind) {
    return kind == ActionKind::Block || kind == ActionKind::Unblock;
}

Change courtesyFor(const DecisionGround& ground, const DecisionRequest& request, Instant from) {
    const auto planned = planCourtesy(ground.facts, {.until = fromUnix(toUnix(from + request.days)),
                                                     .plan = request.plan,
                                                     .byEngineer = ground.installation.role != Role::Support});
    const NoCourtesy* refusal = std::get_if<NoCourtesy>(&planned);
    if (!refusal) {
        return std::get<Change>(planned);
    }
    // Without our ledger no run can be seen.
    if (const auto blocked = whyCannotAct(ground.installation, Role::Support);
        blocked && *refusal == NoCourtesy::NoRuns) {
        throw Failure(*blocked);
    }
    const FailureCode code = *refusal == NoCourtesy::Blocked   ? FailureCode::Blocked
                             : *refusal == NoCourtesy::OverCap ? FailureCode::NeedsEngineer
                                                               : FailureCode::NoCourtesy;
    throw Failure(code, refusalText(*refusal, ground.facts));
}

QList<Change> closingFor(const Sides& sides, const Rules& rules) {
    const Courtesy courtesy = standingCourtesy(sides.decisions, sides.rows, rules);
    if (!courtesy) {
        return {};
    }
    const Change closing = closingOf(courtesy, sides, rules);
    if (const auto hold = objectionTo(closing, rowsAfter(sides.rows, {closing}), sides, rules, {.byStatement = true});
        hold && hold->obstacle != Obstacle::CourtesyStands) {
        throw Failure(FailureCode::NothingToEnd, holdText(*hold, {}));
    }
    return {closing};
}

Comparison endingFor(const QString& subscriptionId, const Sides& sides, const Rules& rules) {
    Comparison decided = decide(sides, rules, {.overrulesStaff = false});
    const auto planned = planEnding(subscriptionId, decided, sides, rules);
    if (const NoEnding* refusal = std::get_if<NoEnding>(&planned)) {
        throw Failure(FailureCode::NothingToEnd, refusalText(*refusal, subscriptionId));
    }
    decided.changes = {std::get<Change>(planned)};
    decided.held.removeIf([&](const Hold& hold) { return hold.subscriptionId == subscriptionId; });
    return decided;
}

DecisionPlan planFrom(const DecisionGround& ground, const DecisionRequest& request, Instant from) {
    const Rules& rules = ground.facts.rules;
    const Sides sides = ground.facts.sides();
    DecisionPlan plan{.request = request,
                      .reader = sides.reader,
                      .catalogue = rules.catalogue,
                      .from = from,
                      .accessBefore = rules.access.grantsAny(sides.rows, rules.now),
                      .blocked = whyCannotAct(ground.installation, roleFor(request.kind))};
    Comparison& comparison = plan.comparison;
    switch (request.kind) {
    case ActionKind::Courtesy: comparison.changes = {courtesyFor(ground, request, from)}; break;
    case ActionKind::End: comparison = endingFor(request.subscriptionId, sides, rules); break;
    case ActionKind::EndCourtesy:
        comparison.changes = closingFor(sides, rules);
        plan.alreadyDone = comparison.changes.isEmpty();
        break;
    default: plan.alreadyDone = sides.isBlocked() == (request.kind == ActionKind::Block);
    }
    plan.accessAfter = comparison.keepsAccess =
        rules.access.grantsAny(rowsAfter(sides.rows, comparison.changes), rules.now);
    plan.cautions = cautionsFor(comparison.changes, sides, rules);
    return plan;
}

} // namespace

Role roleFor(ActionKind decision) {
    return decision == ActionKind::Courtesy || decision == ActionKind::EndCourtesy ? Role::Support : Role::Engineer;
}

DecisionGround readDecisionGround(Context& context, const QString& query, ActionKind kind) {
    const Reader reader = findReaderForCertain(context, query);
    if (isAboutABlock(kind)) {
        return {{context.rules(), store::readStoredFacts(context.store(), context.installation(), reader)},
                context.installation()};
    }
    if (!context.installation().pinnedEndpoint.isEmpty()) {
        requireOurAccount(context);
    }
    return {gatherFacts(context, reader.id, {}), context.installation()};
}

DecisionPlan planDecision(const DecisionGround& ground, const DecisionRequest& request) {
    return planFrom(ground, request, ground.facts.rules.now);
}

void applyDecision(Context& context, const DecisionPlan& plan, const Approval& approval) {
    const ActionKind kind = plan.request.kind;
    requireApproval(context, approval, roleFor(kind));
    if (isAboutABlock(kind)) {
        context.store().call("record_block", {{"reader_id", plan.reader.id.text()},
                                              {"blocked", kind == ActionKind::Block},
                                              {"reason", approval.reason.trimmed()}});
        spdlog::info("{} of reader {}", nameOf(kind).code, plan.reader.id.text().toStdString());
        return;
    }
    const DecisionPlan fresh =
        planFrom({gatherFacts(context, plan.reader.id, {}), context.installation()}, plan.request, plan.from);
    if (!std::ranges::equal(fresh.comparison.changes, plan.comparison.changes, &Change::sameAs) ||
        fresh.accessAfter != plan.accessAfter) {
        throw Failure(FailureCode::ChangedMeanwhile,
                      Tr::tr("The reader's subscriptions changed after the preview, so nothing was done. Look again."));
    }
    context.throwIfCancelled();
    if (!fresh.alreadyDone) {
        commitRepairs(context, plan.reader.id, fresh.comparison, {.reason = approval.reason, .decision = codeOf(kind)});
    }
}

} // namespace readerdesk::workflows
