#include "app/cli/command.h"
#include "app/cli/output.h"
#include "models/domain/repair/repair_json.h"
#include "models/wording/reader/verdict_text.h"
#include "models/workflows/reader/look_up.h"

namespace readerdesk::cli {
namespace {

QString commandForNextStep(const workflows::ReaderReport& report) {
    const Verdict& verdict = report.verdict;
    const QString& readerId = report.facts.stored.reader.id.text();
    switch (verdict.nextStep) {
    case NextStep::Resend: return "readerdesk resend " + verdict.eventsToResend.join(' ');
    case NextStep::Reconcile: return "readerdesk reconcile " + readerId;
    case NextStep::LinkCustomer: return QString("readerdesk link %1 %2").arg(readerId, verdict.customerToLink);
    default: return {};
    }
}

Answer runWhy(const Arguments& arguments, workflows::Context& context) {
    const workflows::ReaderReport report =
        workflows::verifyReader(context, workflows::openReader(context, arguments.query()), workflows::Depth::Verdict);
    const Verdict& verdict = report.verdict;
    const Reader& reader = report.facts.stored.reader;

    const VerdictText words = verdictText(verdict, report.facts, {});
    QStringList lines = {readerLine(reader), report.foundBy, '\n' + words.headline, words.explanation, words.advice};
    QJsonArray flags;
    for (const Flag& flag : verdict.flags) {
        flags.append(codeOf(flag.kind));
        lines.append(QString("%1: %2").arg(labelOf(flag.kind), flagText(flag, {})));
    }
    lines += noteLines(words.caveats);
    lines.append('\n' + Tr::tr("Cause: %1").arg(codeOf(verdict.cause)));
    if (!verdict.evidence.isEmpty()) {
        lines.append(Tr::tr("Evidence: %1").arg(verdict.evidence.join(' ')));
    }
    if (const QString next = commandForNextStep(report); !next.isEmpty()) {
        lines.append(Tr::tr("Next: %1").arg(next));
    }
    lines.removeAll(QString());
    return {{{"reader", toJson(reader)},
             {"found_by", textOrNull(report.foundBy)},
             {"has_access", verdict.hasAccess},
             {"should_have_access", verdict.shouldHaveAccess ? QJsonValue(*verdict.shouldHaveAccess) : QJsonValue()},
             {"cause", codeOf(verdict.cause)},
             {"next_step", codeOf(verdict.nextStep)},
             {"summary", words.summary()},
             {"evidence", QJsonArray::fromStringList(verdict.evidence)},
             {"flags", flags},
             {"events_to_resend", QJsonArray::fromStringList(verdict.eventsToResend)},
             {"stripe_requests", context.stripe().budget().used.load()}},
            lines.join('\n')};
}

} // namespace

Command whyCommand() {
    return {.name = "why",
            .operands = "QUERY",
            .summary = Tr::tr("Say whether a reader has access, whether they should, and why"),
            .run = runWhy};
}

} // namespace readerdesk::cli
