#include "app/cli/command.h"
#include "app/cli/desk_output.h"
#include "app/cli/output.h"
#include "models/domain/repair/repair_json.h"
#include "models/wording/reader/money_note_text.h"
#include "models/wording/reader/verdict_text.h"
#include "models/wording/times.h"
#include "models/workflows/desk/notes.h"
#include "models/workflows/reader/look_up.h"

namespace readerdesk::cli {
namespace {

QString commandForNextStep(const workflows::ReaderReport& report) {
    const Verdict& verdict = report.verdict;
    const QString readerId = queryFor(report.facts.stored.reader.id);
    switch (verdict.nextStep) {
    case NextStep::Resend: return "readerdesk resend " + verdict.eventsToResend.join(' ');
    case NextStep::Reconcile: return "readerdesk reconcile " + readerId;
    case NextStep::LinkCustomer: return QString("readerdesk link %1 %2").arg(readerId, verdict.customerToLink);
    default: return {};
    }
}

QJsonArray invoicesJson(const ReaderFacts& facts) {
    QJsonArray invoices;
    for (const StripeInvoice& each : facts.stripe ? facts.stripe->money.invoices : QList<StripeInvoice>()) {
        invoices.append(QJsonObject{{"id", each.id},
                                    {"number", textOrNull(each.number)},
                                    {"status", each.status},
                                    {"amount", each.total ? QJsonValue(*each.total) : QJsonValue()},
                                    {"currency", each.currency},
                                    {"created", isoJson(each.created)},
                                    {"subscription", textOrNull(each.subscriptionId)}});
    }
    return invoices;
}

QJsonArray moneyNotesJson(const Verdict& verdict) {
    QJsonArray notes;
    for (const MoneyNote& note : verdict.moneyNotes) {
        notes.append(
            QJsonObject{{"code", codeOf(note.kind)}, {"subject", note.subject}, {"text", moneyNoteText(note, {})}});
    }
    return notes;
}

QJsonValue pastLockoutJson(const std::optional<PastLockout>& lockout) {
    if (!lockout) {
        return {};
    }
    return QJsonObject{{"from", isoText(lockout->range.from)},
                       {"until", isoText(lockout->range.until)},
                       {"event_id", textOrNull(lockout->event ? lockout->event->eventId : QString())},
                       {"in_incident", lockout->incident.has_value()}};
}

Failure absenceWithNotes(workflows::Context& context, const workflows::Whom& whom) {
    Failure absence = *whom.absence;
    if (!whom.strangers.isEmpty()) {
        const QList<Action> actions = workflows::readDeskEntries(context, whom);
        absence.message = distinct({absence.message, deskText(actions)}).join('\n');
        absence.details["notes"] = notesJson(actions);
        absence.details["escalation"] = leadingEscalationJson(actions);
    }
    return absence;
}

Answer runWhy(const Arguments& arguments, workflows::Context& context) {
    const workflows::Whom whom = workflows::searchFor(context, arguments.query());
    if (!whom.found) {
        throw absenceWithNotes(context, whom);
    }
    const workflows::ReaderReport report =
        workflows::verifyReader(context, workflows::openReader(context, *whom.found), workflows::Depth::Verdict);
    const Verdict& verdict = report.verdict;
    const Reader& reader = report.facts.stored.reader;

    const VerdictText words = verdictText(verdict, report.facts, {});
    QStringList lines = {readerLine(reader), report.foundBy,    '\n' + words.headline, words.explanation,
                         words.advice,       words.moneyAdvice, words.paymentLink};
    QJsonArray flags;
    for (const Flag& flag : verdict.flags) {
        flags.append(codeOf(flag.kind));
        lines.append(QString("%1: %2").arg(labelOf(flag.kind), flagText(flag, {})));
    }
    lines += noteLines(words.asides + words.caveats);
    lines.append(deskText(report.facts.stored.actions));
    lines.append('\n' + Tr::tr("Cause: %1").arg(codeOf(verdict.cause)));
    lines.append(Tr::tr("Checked: %1").arg(momentText(report.facts.rules.now, Zone::Local)));
    if (!verdict.evidence.isEmpty()) {
        lines.append(Tr::tr("Evidence: %1").arg(verdict.evidence.join(' ')));
    }
    if (const QString next = commandForNextStep(report); !next.isEmpty()) {
        lines.append(Tr::tr("Next: %1").arg(next));
    }
    lines.removeAll(QString());
    return {{{"reader", toJson(reader)},
             {"found_by", textOrNull(report.foundBy)},
             {"checked_at", isoText(report.facts.rules.now)},
             {"has_access", verdict.hasAccess},
             {"should_have_access", verdict.shouldHaveAccess ? QJsonValue(*verdict.shouldHaveAccess) : QJsonValue()},
             {"cause", codeOf(verdict.cause)},
             {"next_step", codeOf(verdict.nextStep)},
             {"summary", words.summary()},
             {"evidence", QJsonArray::fromStringList(verdict.evidence)},
             {"flags", flags},
             {"notes", notesJson(report.facts.stored.actions)},
             {"escalation", leadingEscalationJson(report.facts.stored.actions)},
             {"payment", verdict.payment ? codeOf(verdict.payment->state) : QJsonValue()},
             {"paid_until", isoJson(verdict.paidUntil)},
             {"payment_link", textOrNull(verdict.paymentLink())},
             {"invoices", invoicesJson(report.facts)},
             {"money_notes", moneyNotesJson(verdict)},
             {"past_lockout", pastLockoutJson(verdict.pastLockout)},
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
