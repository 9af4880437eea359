#include "app/cli/command.h"
#include "app/cli/commands/decide.h"
#include "app/cli/commands/reconcile_many.h"
#include "app/cli/output.h"
#include "models/domain/repair/repair_json.h"
#include "models/wording/reader/parse_query.h"
#include "models/wording/repair/fallback_text.h"
#include "models/wording/repair/repair_text.h"
#include "models/wording/source/fields.h"
#include "models/workflows/repair/commit.h"
#include "models/workflows/repair/reconcile_reader.h"

namespace readerdesk::cli {
namespace {

QString reconciliationText(const workflows::Reconciliation& done) {
    const Comparison& comparison = done.comparison;
    QStringList lines = {readerLine(done.reader) + '\n'};
    for (const Change& change : comparison.changes) {
        lines.append(
            QString("%1 (%2, %3)")
                .arg(changeText(change, done.catalogue, Zone::Local), change.subscriptionId, change.reasonCode));
        QList<QStringList> fields;
        for (const FieldChange& field : changeFields(change, done.catalogue, Zone::Local)) {
            if (field.changed) {
                fields.append({field.label, field.before, "→", field.after});
            }
        }
        lines.append(columnsText(fields, "  "));
    }
    for (const Hold& hold : comparison.held) {
        lines.append(Tr::tr("Held (%1): %2").arg(codeOf(hold.reason()), holdText(hold, {})));
    }
    if (!comparison.differs()) {
        lines.append(
            Tr::tr("The site and Stripe agree on %1.").arg(Tr::tr("%Ln subscriptions", nullptr, comparison.checked)));
    }
    lines.append(accessLine(done.accessBefore, done.accessAfter));
    lines += noteLines(cautionTexts(done.cautions));
    if (done.needsFallback() && !done.fallback.isEmpty()) {
        lines.append('\n' + fallbackText(done.fallback));
    }
    lines.append('\n' + (done.applied ? Tr::tr("Recorded in the ledger.") : previewLine(done.blocked)));
    return lines.join('\n');
}

Answer runReconcile(const Arguments& arguments, workflows::Context& context) {
    if (asksForARun(arguments)) {
        if (arguments.has("end")) {
            throw wrongUsage(Tr::tr("--end goes with one reader."));
        }
        return reconcileMany(arguments, context);
    }
    if (arguments.has("end")) {
        // A flag with no subscription behind it is held by its customer's id.
        const QString id = arguments.text("end").trimmed();
        return runDecision(
            {.kind = ActionKind::End,
             .subscriptionId = parseId(id, id.startsWith(u"cus_") ? Query::Kind::Customer : Query::Kind::Subscription)},
            arguments, context);
    }
    const QString query = arguments.query();
    const std::optional<workflows::Approval> approval = arguments.approval();
    const workflows::Reconciliation done = approval ? workflows::reconcileReader(context, query, *approval)
                                                    : workflows::previewReconciliation(context, query);
    return {{{"reader", toJson(done.reader)},
             {"applied", done.applied},
             {"checked", done.comparison.checked},
             {"changes", toJsonArray(done.comparison.changes)},
             {"held", workflows::holdsJson(done.comparison.held)},
             {"access_before", done.accessBefore},
             {"access_after", done.accessAfter},
             {"events_to_resend", QJsonArray::fromStringList(done.fallback.eventsToResend)},
             {"sync_commands", QJsonArray::fromStringList(done.fallback.commands)},
             {"warnings", QJsonArray::fromStringList(cautionTexts(done.cautions))}},
            reconciliationText(done),
            done.applied && !done.comparison.held.isEmpty() ? needsAttention : 0};
}

} // namespace

Command reconcileCommand() {
    return {.name = "reconcile",
            .operands = "[QUERY]",
            .summary = Tr::tr("Make the site agree with Stripe, for one reader or for many"),
            .options = runOptions() << QCommandLineOption("end", Tr::tr("Decide this hold by ending its access"),
                                                          "SUBSCRIPTION"),
            .acts = true,
            .run = runReconcile};
}

} // namespace readerdesk::cli
