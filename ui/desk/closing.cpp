#include "ui/desk/closing.h"

#include "models/core/text.h"
#include "models/wording/desk/desk_text.h"
#include "models/workflows/desk/escalate.h"
#include "ui/actions/actions.h"

namespace readerdesk::ui {

void askToClose(Workspace& workspace, QWidget* parent, const QList<Escalation>& escalations) {
    QStringList lines;
    for (const Escalation& each : escalations) {
        lines.append(Tr::tr("%1 · %2: %3").arg(each.whom().name, each.asked.actor, each.asked.reason.simplified()));
    }
    const auto record = [escalations](workflows::Context& context, const SimpleAction::Answers& answers) {
        const qsizetype closed = workflows::closeEscalations(context, escalations, answers.approval);
        if (closed == 0) {
            return SimpleAction::Result{Tr::tr("Someone else closed it first, so your outcome was not recorded."),
                                        Tone::Warning};
        }
        return SimpleAction::Result{Tr::tr("Closed %Ln escalations. Agents will see the outcome.", nullptr, closed)};
    };
    askToRun(workspace, parent,
             {.title = Tr::tr("Close %Ln escalations", nullptr, escalations.size()),
              .preview = closePreviewText(),
              .items = lines,
              .confirmText = Tr::tr("Close with this outcome"),
              .work = record});
}

} // namespace readerdesk::ui
