#include "models/workflows/repair/resend.h"

#include "app/cli/command.h"
#include "app/cli/output.h"
#include "models/domain/reader/query.h"
#include "models/domain/repair/repair_json.h"
#include "models/wording/repair/resend_text.h"
#include "models/wording/source/fields.h"

namespace readerdesk::cli {
namespace {

using workflows::ResendOutcome;

QList<ResendOutcome> previewedOutcomes(const workflows::ResendPlan& plan) {
    QList<ResendOutcome> outcomes;
    for (const ResendItem& item : plan.items) {
        const std::optional<ResendRefusal> refusal = item.assessment.refusal;
        outcomes.append({item.event.id, item.reader, refusal ? ResendResult::Refused : ResendResult::Preview, refusal,
                         assessmentText(item, plan.endpoint, plan.rules, Zone::Local)});
    }
    return outcomes;
}

int resendStatus(const QList<ResendOutcome>& outcomes, bool sent) {
    const auto all = [&](ResendResult result) {
        return std::ranges::count(outcomes, result, &ResendOutcome::result) == outcomes.size();
    };
    if (all(ResendResult::Refused)) {
        return static_cast<int>(FailureKind::Refused);
    }
    return !sent || all(ResendResult::Applied) ? 0 : needsAttention;
}

Answer runResend(const Arguments& arguments, workflows::Context& context) {
    const QStringList ids = arguments.ids(Query::Kind::Event);
    const std::chrono::seconds wait(arguments.number("wait", 30, 0, 3600));
    const std::optional<workflows::Approval> approval = arguments.approval();
    if (approval) {
        workflows::requireApproval(context, *approval, Role::Engineer);
    }
    const workflows::ResendPlan plan = workflows::previewResend(context, ids);
    const QList<ResendOutcome> outcomes =
        approval ? workflows::resend(context, plan, *approval, wait) : previewedOutcomes(plan);

    QJsonArray results;
    QStringList lines;
    for (const ResendOutcome& outcome : outcomes) {
        const ResendItem& item =
            *std::ranges::find(plan.items, outcome.eventId, [](const ResendItem& each) { return each.event.id; });
        results.append(QJsonObject{{"event_id", outcome.eventId},
                                   {"type", textOrNull(item.event.type)},
                                   {"reader", outcome.reader ? toJson(*outcome.reader) : QJsonValue()},
                                   {"result", codeOf(outcome.result)},
                                   {"should_work", item.prospect() == Prospect::ShouldWork},
                                   {"ends_access", item.assessment.loss != Loss::Nothing},
                                   {"refusal", outcome.refusal ? codeOf(*outcome.refusal) : QJsonValue()},
                                   {"message", outcome.message}});
        lines << QString("%1  %2  %3")
                     .arg(outcome.eventId, labelOf(outcome.result),
                          resendSummary(item, plan.rules.catalogue, Zone::Local))
              << "  " + outcome.message;
        if (approval && outcome.result != ResendResult::Applied && outcome.reader) {
            lines << "  " + Tr::tr("To repair the reader without this event: readerdesk reconcile %1")
                                .arg(queryFor(outcome.reader->id));
        }
    }
    if (!approval) {
        lines << '\n' + previewLine(plan.blocked);
    }
    return {{{"endpoint", plan.endpoint.id}, {"results", results}},
            lines.join('\n'),
            resendStatus(outcomes, approval.has_value())};
}

} // namespace

Command resendCommand() {
    return {.name = "resend",
            .operands = "EVENT…",
            .summary = Tr::tr("Ask Stripe to deliver events again, and watch what the site does"),
            .options = {{"wait", Tr::tr("How long to watch for each (30)"), "SECONDS"}},
            .acts = true,
            .run = runResend};
}

} // namespace readerdesk::cli
