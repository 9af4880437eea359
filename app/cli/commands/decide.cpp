#include "app/cli/commands/decide.h"

#include "app/cli/output.h"
#include "models/domain/repair/repair_json.h"
#include "models/wording/desk/decision_text.h"
#include "models/wording/repair/repair_text.h"
#include "models/workflows/repair/commit.h"

namespace readerdesk::cli {
namespace {

QString decisionText(const workflows::DecisionPlan& plan, bool applied) {
    QStringList lines = {readerLine(plan.reader) + '\n'};
    if (plan.alreadyDone) {
        return (lines << nothingToDecideText(plan.request.kind)).join('\n');
    }
    for (const Change& change : plan.comparison.changes) {
        lines << QString("%1 (%2)").arg(changeText(change, plan.catalogue, Zone::Local), change.subscriptionId);
    }
    lines << decisionPreviewText(plan.request.kind) << accessLine(plan.accessBefore, plan.accessAfter)
          << noteLines(cautionTexts(plan.cautions))
          << '\n' + (applied ? Tr::tr("Recorded in the ledger.") : previewLine(plan.blocked));
    return lines.join('\n');
}

Answer runCourtesy(const Arguments& arguments, workflows::Context& context) {
    if (arguments.has("days") == arguments.has("end") || (arguments.has("end") && arguments.has("plan"))) {
        throw wrongUsage(Tr::tr("Give either --days N, with --plan NAME where one is needed, or --end."));
    }
    const int days = arguments.number("days", 1, 1, static_cast<int>(longestCourtesy.count()));
    return runDecision({arguments.has("end") ? ActionKind::EndCourtesy : ActionKind::Courtesy, std::chrono::days(days),
                        arguments.text("plan")},
                       arguments, context);
}

} // namespace

Answer runDecision(const workflows::DecisionRequest& request, const Arguments& arguments, workflows::Context& context) {
    const QString query = arguments.query();
    const std::optional<workflows::Approval> approval = arguments.approval();
    if (approval) {
        workflows::requireApproval(context, *approval, workflows::roleFor(request.kind));
    }
    const workflows::DecisionPlan plan =
        workflows::planDecision(workflows::readDecisionGround(context, query, request.kind), request);
    if (approval) {
        workflows::applyDecision(context, plan, *approval);
    }
    return {{{"reader", toJson(plan.reader)},
             {"applied", approval.has_value()},
             {"already_done", plan.alreadyDone},
             {"checked", plan.comparison.checked},
             {"changes", toJsonArray(plan.comparison.changes)},
             {"held", workflows::holdsJson(plan.comparison.held)},
             {"access_before", plan.accessBefore},
             {"access_after", plan.accessAfter},
             {"warnings", QJsonArray::fromStringList(cautionTexts(plan.cautions))}},
            decisionText(plan, approval.has_value())};
}

Command blockCommand() {
    return {.name = "block",
            .operands = "QUERY",
            .summary = Tr::tr("Withhold access on purpose, so that nothing restores it"),
            .acts = true,
            .run = std::bind_front(runDecision, workflows::DecisionRequest{ActionKind::Block})};
}

Command unblockCommand() {
    return {.name = "unblock",
            .operands = "QUERY",
            .summary = Tr::tr("Lift a block"),
            .acts = true,
            .run = std::bind_front(runDecision, workflows::DecisionRequest{ActionKind::Unblock})};
}

Command courtesyCommand() {
    return {.name = "courtesy",
            .operands = "QUERY",
            .summary = Tr::tr("Give access for a while, whatever Stripe says"),
            .options = {{"days", Tr::tr("For how long, from now"), "N"},
                        {"plan", Tr::tr("The plan to give, where their price has none"), "NAME"},
                        {"end", Tr::tr("End the courtesy now")}},
            .acts = true,
            .run = runCourtesy};
}

} // namespace readerdesk::cli
