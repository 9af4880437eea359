#include "ui/reconciliation/run_now.h"

#include "models/core/text.h"
#include "models/wording/repair/repair_text.h"

namespace readerdesk::ui {
namespace {

SimpleAction::Result resultOfRun(const workflows::RunReport& report) {
    QStringList sentences = {
        Tr::tr("The run changed %1 and held %2.")
            .arg(counted(report.changes.size(), Tr::tr("%1 subscription"), Tr::tr("%1 subscriptions")),
                 QString::number(report.held.size()))};
    if (report.failure) {
        sentences.append(Tr::tr("It stopped early. %1").arg(report.failure->message));
    }
    const Tone finished = report.needsAttention() ? Tone::Warning : Tone::Good;
    return {(sentences + report.undelivered).join(' '), report.failure ? Tone::Problem : finished};
}

} // namespace

SimpleAction runAfterPreview(const workflows::RunReport& preview) {
    QStringList lines;
    int revocations = 0;
    for (const Repair& repair : preview.changes) {
        lines.append(
            QString("%1: %2").arg(changeText(repair.change, repair.catalogue, Zone::Local), repair.reader.name()));
        revocations += repair.change.kind == ChangeKind::Revoke ? 1 : 0;
    }
    const auto run = [scope = preview.run.scope, revocations](workflows::Context& context,
                                                              const SimpleAction::Answers& answers) {
        auto request = workflows::RunRequest::of(scope, context.configuration());
        request.brakes.maxRevocations = std::min(request.brakes.maxRevocations, revocations);
        return resultOfRun(workflows::applyRun(context, request, answers.approval));
    };
    return {.title =
                preview.run.scope == RunScope::All ? Tr::tr("Reconcile everyone") : Tr::tr("Reconcile the last 7 days"),
            .preview =
                Tr::tr("The check found %1, of which %2 would take access away, and %3 to hold. The run reads both "
                       "sides again, and holds its revocations if there are more by then. Billing emits no outbox "
                       "event for a repair.")
                    .arg(counted(lines.size(), Tr::tr("%1 change"), Tr::tr("%1 changes")), QString::number(revocations),
                         QString::number(preview.held.size())),
            .items = lines,
            .confirmText = Tr::tr("Run"),
            .work = run};
}

} // namespace readerdesk::ui
