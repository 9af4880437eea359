#include "models/workflows/repair/reconcile_reader.h"

#include "models/domain/reader/diagnosis.h"
#include "models/domain/reader/mending_events.h"
#include "models/domain/repair/policy.h"
#include "models/wording/repair/fallback_text.h"
#include "models/workflows/reader/find_reader.h"
#include "models/workflows/reader/gathering.h"
#include "models/workflows/repair/commit.h"
#include "models/workflows/repair/owed_deliveries.h"

namespace readerdesk::workflows {
namespace {

Comparison decideForLogin(Context& context, const Sides& sides, const Rules& rules, bool alone) {
    return decide(
        sides, rules,
        {.engineer = context.installation().role != Role::Support, .overrulesStaff = alone, .byStatement = true});
}

Fallback fallbackFor(const Comparison& decided, const Sides& sides, const ReaderFacts& facts) {
    QList<Change> unwritten = decided.changes;
    for (const Hold& hold : decided.held) {
        if (hold.obstacle == Obstacle::NoStatement && hold.waitsFor.isEmpty()) {
            unwritten.append(*hold.change);
        }
    }
    return {eventsThatWouldMend(unwritten, sides, CaseFile(facts)), syncCommandsFor(unwritten, facts.rules)};
}

/// A write that the site's own rule refutes is rolled back, and its refusal names the next rung.
Comparison commitOrPointOn(Context& context, const Comparison& decided, const Reconciliation& previewed,
                           const Approval& approval) {
    try {
        return commitRepairs(context, previewed.reader.id, decided, {approval.reason});
    } catch (Failure& failure) {
        if (failure.code == FailureCode::AccessNotAsPromised && !previewed.fallback.isEmpty()) {
            failure.message += '\n' + fallbackText(previewed.fallback);
        }
        throw;
    }
}

Reconciliation reconciliationOf(const Comparison& comparison, const Sides& sides, const Rules& rules, bool alone) {
    return {.reader = sides.reader,
            .catalogue = rules.catalogue,
            .comparison = comparison,
            .accessBefore = rules.access.grantsAny(sides.rows, rules.now),
            .accessAfter = rules.access.grantsAny(rowsAfter(sides.rows, comparison.changes), rules.now),
            .cautions = cautionsFor(comparison.changes, sides, rules),
            .alone = alone};
}

} // namespace

Reconciliation previewReconciliation(Context& context, const QString& query, bool alone) {
    const ReaderId readerId = findReaderForCertain(context, query).id;
    if (!context.installation().pinnedEndpoint.isEmpty()) {
        requireOurAccount(context);
    }
    const ReaderFacts facts = gatherFacts(context, readerId, {Depth::Causes});
    const Sides sides = facts.sides();
    Comparison comparison = decideForLogin(context, sides, facts.rules, alone);
    const CaseFile file(facts);
    for (Change& change : comparison.changes) {
        // With part of the events unread, finding no evidence is not the same as there being none.
        const Cause cause = diagnose(change, file).cause;
        change.cause = cause == Cause::Drift && facts.stripe->eventSearchCut ? QString() : codeOf(cause);
    }
    Reconciliation plan = reconciliationOf(comparison, sides, facts.rules, alone);
    plan.fallback = fallbackFor(comparison, sides, facts);
    plan.blocked = whyCannotAct(context.installation(), Role::Support);
    return plan;
}

Reconciliation applyReconciliation(Context& context, const Reconciliation& previewed, const Approval& approval) {
    requireApproval(context, approval, Role::Support);
    OwedDeliveries owed;
    if (!previewed.comparison.changes.isEmpty()) {
        owed.refresh(context);
    }
    const ReaderFacts facts = gatherFacts(context, previewed.reader.id, {});
    const Sides sides = facts.sides();
    Comparison decided =
        asPreviewed(decideForLogin(context, sides, facts.rules, previewed.alone), previewed.comparison);
    owed.mark(decided);
    context.throwIfCancelled();
    const Comparison written = commitOrPointOn(context, decided, previewed, approval);
    Reconciliation done = reconciliationOf(written, sides, facts.rules, previewed.alone);
    done.applied = true;
    done.fallback = previewed.fallback;
    return done;
}

Reconciliation reconcileReader(Context& context, const QString& query, const Approval& approval) {
    requireApproval(context, approval, Role::Support);
    return applyReconciliation(context, previewReconciliation(context, query), approval);
}

} // namespace readerdesk::workflows
