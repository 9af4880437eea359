#include "models/workflows/pipeline/resolve.h"

#include "app/cli/output.h"
#include "app/cli/tables.h"
#include "models/items/pipeline_tables.h"
#include "models/wording/pipeline/resolve_text.h"

namespace readerdesk::cli {
namespace {

/// Checked before the events are looked for, which can take a while.
std::optional<workflows::Approval> engineersApproval(const Arguments& arguments, workflows::Context& context) {
    std::optional<workflows::Approval> approval = arguments.approval();
    if (approval) {
        workflows::requireApproval(context, *approval, Role::Engineer);
    }
    return approval;
}

/// `resolves` is what a recorded item has become.
Answer answerToPlan(const ResolvePlan& plan, const QString& summary, bool resolves, bool applied,
                    workflows::Context& context) {
    constexpr qsizetype mostShown = 100;
    QJsonArray results;
    for (const ResolveItem& item : plan) {
        const TracedEvent& traced = item.traced;
        const ResolveResult result = item.result;
        QJsonObject json = tracedEventJson(traced);
        json["result"] = codeOf(result);
        json["resolved"] = result == ResolveResult::Recorded ? resolves : traced.resolution.has_value();
        results.append(json);
    }
    QStringList paragraphs = {summary};
    if (!plan.isEmpty()) {
        paragraphs.prepend(tableText(items::tableOf(items::resolveColumns(), plan),
                                     {"result", "event_id", "type", "reader", "access"}, mostShown));
    }
    if (!applied) {
        paragraphs.append(previewLine(whyCannotAct(context.installation(), Role::Engineer)));
    }
    return {
        {{"applied", applied}, {"results", results}, {"summary", summary}, {"locked_out", lockedOutIn(plan).size()}},
        paragraphs.join("\n\n")};
}

Answer resolveWithNote(const Arguments& arguments, workflows::Context& context) {
    const bool repaired = arguments.has("repaired");
    if (repaired && !arguments.operands().isEmpty()) {
        throw wrongUsage(Tr::tr("Name events or give --repaired, not both."));
    }
    const QStringList ids = repaired ? QStringList() : arguments.ids(Query::Kind::Event);
    const std::optional<workflows::Approval> approval = engineersApproval(arguments, context);
    const workflows::EventsToResolve found =
        repaired ? workflows::findRepairedRows(context)
                 : workflows::EventsToResolve{workflows::findEventsToResolve(context, ids)};
    // Naming an event is choosing it, whoever is locked out.
    ResolvePlan plan =
        planResolve(found.events, {{ids.cbegin(), ids.cend()}, arguments.has("unknown"), found.rowsOnly});
    if (approval) {
        plan = workflows::resolveEvents(context, plan, *approval);
    }
    Answer answer = answerToPlan(plan, resolveText(plan, found.further), true, approval.has_value(), context);
    answer.json["further"] = found.further;
    const auto staysOpen = [](const ResolveItem& item) {
        return item.result == ResolveResult::LeftOut || item.result == ResolveResult::ChangedMeanwhile;
    };
    answer.status = approval && (found.further > 0 || std::ranges::any_of(plan, staysOpen)) ? needsAttention : 0;
    return answer;
}

Answer reopenWithNote(const Arguments& arguments, workflows::Context& context) {
    const QStringList ids = arguments.ids(Query::Kind::Event);
    const std::optional<workflows::Approval> approval = engineersApproval(arguments, context);
    ResolvePlan plan = planReopen(workflows::findEventsToResolve(context, ids));
    if (approval) {
        plan = workflows::reopenEvents(context, plan, *approval);
    }
    Answer answer = answerToPlan(plan, reopenText(plan), false, approval.has_value(), context);
    // A mistyped id must not pass for a resolve that was taken back.
    answer.status = approval && !eventsWith(plan, ResolveResult::NotResolved).isEmpty() ? needsAttention : 0;
    return answer;
}

} // namespace

Command resolveCommand() {
    return {
        .name = "resolve",
        .operands = "EVENT…",
        .summary = Tr::tr("Take parked rows or lost events off the queue, with a note"),
        .options = {{"repaired", Tr::tr("In place of EVENT: the parked rows that were repaired or overtaken since")},
                    {"unknown", Tr::tr("Also an id that neither the site nor Stripe knows")}},
        .acts = true,
        .run = resolveWithNote};
}

Command reopenCommand() {
    return {.name = "reopen",
            .operands = "EVENT…",
            .summary = Tr::tr("Take a resolve back"),
            .acts = true,
            .run = reopenWithNote};
}

} // namespace readerdesk::cli
