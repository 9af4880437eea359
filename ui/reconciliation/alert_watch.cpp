#include "ui/reconciliation/alert_watch.h"

#include "models/core/text.h"
#include "models/wording/phrases.h"
#include "models/wording/runs/run_text.h"
#include "models/workflows/overview/overview.h"
#include "models/workflows/runs/run_review.h"
#include "ui/widgets/board.h"

#include <QTimer>

namespace readerdesk::ui {

void showRepairBanner(Workspace& workspace, const RepairStatus& status) {
    const QStringList sentences = {status.isAlert() ? repairsHeadline(status) + ". " + causesText(status) : QString(),
                                   status.isBraked() ? waitingText(status) : QString()};
    workspace.setBanner("repairs", {Tone::Problem, distinct(sentences).join(' '), Tr::tr("Show"),
                                    [workspace = &workspace, tab = status.isBraked() ? "held" : "runs"] {
                                        workspace->showPage("reconciliation", tab);
                                    }});
}

AlertWatch::AlertWatch(Workspace& workspace, QObject* parent) : QObject(parent), m_workspace(&workspace) {
    auto* timer = new QTimer(this);
    timer->setObjectName("idlePoll");
    timer->start(1min);
    connect(timer, &QTimer::timeout, this, &AlertWatch::look);
    connect(&workspace, &Workspace::installationChanged, this, &AlertWatch::look);
    connect(&workspace, &Workspace::dataChanged, this, &AlertWatch::look);
    look();
}

void AlertWatch::look() {
    if (!m_workspace->installation() || !m_workspace->installation()->ledgerReadable) {
        m_job.drop();
        return;
    }
    // On a failure the last word stands. The page in view tells of a database that is down.
    m_job.start(
        m_workspace->session(),
        [](workflows::Context& context) {
            return std::pair(workflows::readRepairStatus(context), workflows::readLedgerFigures(context));
        },
        [this](const std::pair<RepairStatus, QList<Figure>>& found) {
            showRepairBanner(*m_workspace, found.first);
            m_workspace->board().post(found.second);
        },
        {});
}

} // namespace readerdesk::ui
