#include "app/cli/command.h"
#include "app/cli/desk_output.h"
#include "app/cli/output.h"
#include "models/wording/desk/desk_text.h"
#include "models/wording/times.h"
#include "models/workflows/desk/escalate.h"
#include "models/workflows/desk/escalation_queue.h"

namespace readerdesk::cli {
namespace {

QString openEscalationText(const Escalation& escalation, const std::optional<VerdictBrief>& verdict, Instant now) {
    const VerdictBrief then = escalation.verdictThen();
    return Tr::tr("%1, waiting %2").arg(escalation.whom().name, durationText(now - escalation.asked.at)) + '\n' +
           columnsText({{Tr::tr("Why"), Tr::tr("%1: %2").arg(escalation.asked.actor, escalation.asked.reason)},
                        {Tr::tr("Then"), then.headline},
                        {Tr::tr("Now"),
                         verdict ? Tr::tr("%1. %2").arg(labelOf(escalationState(then, *verdict)), verdict->headline)
                                 : Tr::tr("Not checked")}},
                       "  ");
}

Answer listEscalations(const Arguments& arguments, workflows::Context& context) {
    const workflows::EscalationQueue queue = workflows::readEscalationQueue(context);
    const QList<VerdictBrief> verdicts = workflows::checkEscalations(
        context, queue.open.mid(0, arguments.has("no-check") ? 0 : workflows::mostEscalationsChecked));
    QJsonArray open;
    QStringList parts;
    for (qsizetype index = 0; index < queue.open.size(); ++index) {
        const Escalation& each = queue.open[index];
        const auto verdict = index < verdicts.size() ? std::optional(verdicts[index]) : std::nullopt;
        QJsonObject json = queuedEscalationJson(each);
        json["waited_seconds"] = toUnix(queue.now) - toUnix(each.asked.at);
        json["verdict_now"] = verdict ? verdict->toJson() : QJsonValue();
        json["state"] = codeOf(escalationState(each.verdictThen(), verdict.value_or(VerdictBrief())));
        open.append(json);
        parts.append(openEscalationText(each, verdict, queue.now));
    }
    if (parts.isEmpty()) {
        parts.append(Tr::tr("No escalation is open."));
    }
    QJsonArray closed;
    QList<QStringList> outcomes;
    for (const Escalation& each : queue.closed) {
        closed.append(queuedEscalationJson(each));
        outcomes.append({dayText(each.closing->at, Zone::Local), each.whom().name,
                         Tr::tr("%1: %2").arg(each.closing->actor, each.closing->reason)});
    }
    if (!outcomes.isEmpty()) {
        parts.append(Tr::tr("Closed lately") + '\n' + columnsText(outcomes, "  "));
    }
    return {{{"open", open}, {"closed", closed}}, parts.join("\n\n"), open.isEmpty() ? 0 : needsAttention};
}

} // namespace

Command escalationsCommand() {
    return {.name = "escalations",
            .summary = Tr::tr("List who waits for an engineer, with the verdict then and now"),
            .options = {{"no-check", Tr::tr("Leave out the verdict now, and ask Stripe nothing")}},
            .run = listEscalations};
}

} // namespace readerdesk::cli
