#include "models/workflows/desk/escalate.h"

#include "app/cli/command.h"
#include "app/cli/desk_output.h"
#include "app/cli/output.h"
#include "models/domain/repair/repair_json.h"
#include "models/wording/desk/desk_text.h"

namespace readerdesk::cli {
namespace {

Answer openAnEscalation(const Arguments& arguments, workflows::Context& context) {
    const std::optional<workflows::Approval> approval = arguments.approval();
    const QString query = arguments.query();
    if (approval) {
        workflows::requireApproval(context, *approval, Role::Support);
    }
    const workflows::DeskCase seen = workflows::lookInto(context, query);
    Answer answer{{{"applied", approval.has_value()},
                   {"reader_id", textOrNull(seen.whom.readerId.text())},
                   {"stripe_customer", textOrNull(seen.whom.customerId)},
                   {"verdict", seen.verdict.toJson()}},
                  seen.whom.name + '\n' + seen.verdict.headline + "\n\n"};
    if (!approval) {
        answer.json["already_open"] = seen.open.has_value();
        answer.text += escalatePreviewText(seen.open, workflows::hasAlertWebhook(context), Zone::Local) + "\n\n" +
                       previewLine(whyCannotAct(context.installation(), Role::Support));
        return answer;
    }
    const workflows::Escalated done = workflows::escalate(context, seen, *approval);
    answer.json["already_open"] = !done.recorded.isNew;
    answer.json["escalation"] = escalationJson({done.recorded.asked});
    answer.json["alerted"] = done.alerted;
    answer.json["message"] = done.text;
    answer.text += done.text;
    answer.status = done.alertTrouble.isEmpty() ? 0 : needsAttention;
    return answer;
}

Answer closeAnEscalation(const Arguments& arguments, workflows::Context& context) {
    const std::optional<workflows::Approval> approval = arguments.approval();
    const QString query = arguments.query();
    if (approval) {
        workflows::requireApproval(context, *approval, Role::Engineer);
    }
    const QList<Escalation> open = workflows::findOpenEscalations(context, query);
    const qsizetype closed = approval ? workflows::closeEscalations(context, open, *approval) : 0;
    QJsonArray listed;
    QStringList parts;
    for (const Escalation& each : open) {
        listed.append(queuedEscalationJson(each));
        parts.append(each.whom().name + '\n' + deskEntryText(each.asked, Zone::Local));
    }
    if (open.isEmpty() || (approval && closed == 0)) {
        parts.append(Tr::tr("No escalation is open for them, so nothing was recorded."));
    } else if (approval) {
        parts.append(Tr::tr("Closed. Agents will see your reason as the outcome."));
    } else {
        parts << closePreviewText() << previewLine(whyCannotAct(context.installation(), Role::Engineer));
    }
    return {{{"applied", closed > 0}, {"closed", closed}, {"escalations", listed}}, parts.join("\n\n")};
}

} // namespace

Command escalateCommand() {
    return {.name = "escalate",
            .operands = "QUERY",
            .summary = Tr::tr("Put a reader in the engineers' queue, or take them off it"),
            .options = {{"close", Tr::tr("Close their escalation. The reason is the outcome that agents see")}},
            .acts = true,
            .run = [](const Arguments& arguments, workflows::Context& context) {
                return (arguments.has("close") ? closeAnEscalation : openAnEscalation)(arguments, context);
            }};
}

} // namespace readerdesk::cli
