#include "models/workflows/runs/reconcile_many.h"

#include "models/store/ledger/run_log.h"
#include "models/workflows/repair/owed_deliveries.h"
#include "models/workflows/runs/run_alerts.h"
#include "models/workflows/runs/run_planner.h"
#include "models/workflows/runs/run_writing.h"

#include <spdlog/spdlog.h>

namespace readerdesk::workflows {
namespace {

RunReport emptyReport(Context& context, RunScope scope) {
    return {.run = {.scope = scope, .startedAt = context.now(), .actor = context.installation().login}};
}

EarlierHolds readEarlierHolds(Context& context) {
    EarlierHolds holds;
    if (context.installation().ledgerReadable) {
        for (const HeldItem& item : store::readHeldItems(context.store())) {
            holds.insert(item.subscriptionId, item);
        }
    }
    return holds;
}

/// What every run looks at again, whatever its scope.
QStringList unsettledSubscriptions(Context& context) {
    return context.installation().ledgerReadable
               ? readEarlierHolds(context).keys() + store::readOpenRepairs(context.store())
               : QStringList();
}

RunPlanner plannerFor(Context& context, const RunRequest& request) {
    return {context, {.restorationsOnly = request.restorationsOnly, .leftOut = request.leftOut, .byStatement = true}};
}

void readStatusInto(RunReport& report, Context& context) {
    if (context.installation().ledgerReadable) {
        report.status = store::readRepairStatus(context.store(), context.configuration().reconcile);
    }
}

/// The first failure is the one that the report gives.
void keepingFailure(RunReport& report, const std::function<void()>& step) {
    try {
        step();
    } catch (const Failure& failure) {
        report.failure = report.failure.value_or(failure);
    }
}

void repairEveryNominee(Context& context, const RunRequest& request, const RunLease& lease, RunReport& report) {
    RunPlanner planner = plannerFor(context, request);
    planner.plan(request.scope, request.brakes, unsettledSubscriptions(context));
    report.run.checked = planner.checked();
    // A survey takes a while, in which an engineer may have acknowledged a hold.
    const EarlierHolds earlier = readEarlierHolds(context);
    OwedDeliveries owed;
    for (qsizetype index = 0; index < planner.nominees().size(); ++index) {
        context.throwIfCancelled();
        context.report({Tr::tr("Repairing"), index, planner.nominees().size()});
        Nominee& nominee = planner.nominees()[index];
        if (!nominee.comparison.changes.isEmpty()) {
            owed.refresh(context);
            planner.confirm(index);
            owed.mark(nominee.comparison);
        }
        // A hold that lasts is recorded on the reader's timeline once, and not every hour.
        const auto isNew = [&](const Hold& hold) { return isNewHold(hold, earlier); };
        if (nominee.sides.hasReader() &&
            (!nominee.comparison.changes.isEmpty() || std::ranges::any_of(nominee.comparison.held, isNew))) {
            nominee.comparison = commitInRun(context, lease, report.run.reason, nominee.sides, nominee.comparison);
        }
        addToReport(report, nominee.sides, nominee.comparison, planner.rules(), earlier);
        nominee = {};
    }
}

RunReport runUnderLease(Context& context, const RunRequest& request, const Approval& approval) {
    requireApproval(context, approval, Role::Engineer);
    const RunLease lease(context, request.scope, request.brakes, approval.reason, request.patience);
    RunReport report = emptyReport(context, request.scope);
    report.applied = true;
    report.run.id = lease.runId();
    report.run.reason = approval.reason;
    spdlog::info("run {} over {} began", report.run.id.toStdString(), nameOf(request.scope).code);
    keepingFailure(report, [&] { repairEveryNominee(context, request, lease, report); });
    sumUp(report, context.now(), context.stripe().budget().used);
    keepingFailure(report, [&] { store::finishRun(context.store(), report.run, report.held, report.skipped); });
    keepingFailure(report, [&] { readStatusInto(report, context); });
    sumUp(report, context.now(), context.stripe().budget().used);
    spdlog::info("run {} ended {}: {} checked, {} changed, {} held, {} skipped", report.run.id.toStdString(),
                 report.failure ? nameOf(report.failure->code).code : "complete", report.run.checked,
                 report.run.changed, report.run.held, report.run.skipped);
    return report;
}

} // namespace

RunRequest RunRequest::of(RunScope scope, const Configuration& configuration) {
    return {scope, {configuration.reconcile.maxRevocations, configuration.reconcile.maxChanges}};
}

RunReport previewRun(Context& context, const RunRequest& request) {
    RunReport report = emptyReport(context, request.scope);
    const EarlierHolds earlier = readEarlierHolds(context);
    RunPlanner planner = plannerFor(context, request);
    planner.plan(request.scope, request.brakes, unsettledSubscriptions(context));
    report.run.checked = planner.checked();
    for (const Nominee& nominee : std::as_const(planner.nominees())) {
        addToReport(report, nominee.sides, nominee.comparison, planner.rules(), earlier);
    }
    sumUp(report, context.now(), context.stripe().budget().used);
    report.blocked = whyCannotAct(context.installation(), Role::Engineer);
    readStatusInto(report, context);
    return report;
}

RunReport applyRun(Context& context, const RunRequest& request, const Approval& approval) {
    RunReport report{.run = {.scope = request.scope, .state = RunState::Failed}};
    try {
        report = runUnderLease(context, request, approval);
    } catch (const Failure& failure) {
        spdlog::warn("run over {} not begun: {}", nameOf(request.scope).code, nameOf(failure.code).code);
        report.failure = failure;
        if (failure.kind() == FailureKind::Refused) {
            keepingFailure(report, [&] { readStatusInto(report, context); });
        }
        announceRun(context, report);
        throw;
    }
    report.undelivered = announceRun(context, report);
    return report;
}

} // namespace readerdesk::workflows
