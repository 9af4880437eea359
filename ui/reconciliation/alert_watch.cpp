#include "ui/reconciliation/alert_watch.h"

#include "models/domain/phrases.h"
#include "models/workflows/run_review.h"

#include <QTimer>

namespace readerdesk::ui {

void showRepairBanner(Desk& desk, const RepairStatus& status) {
    const QStringList sentences = {status.isAlert() ? repairsHeadline(status) + ". " + causesText(status) : QString(),
                                   status.isBraked() ? waitingText(status) : QString()};
    desk.setBanner("repairs", {Tone::Problem, distinct(sentences).join(' '), Tr::tr("Show"),
                               [desk = &desk, tab = status.isBraked() ? "held" : "runs"] {
                                   desk->showPage("reconciliation", tab);
                               }});
}

AlertWatch::AlertWatch(Desk& desk, QObject* parent) : QObject(parent), m_desk(&desk) {
    auto* timer = new QTimer(this);
    timer->start(1min);
    connect(timer, &QTimer::timeout, this, &AlertWatch::look);
    connect(&desk, &Desk::installationChanged, this, &AlertWatch::look);
    connect(&desk, &Desk::dataChanged, this, &AlertWatch::look);
    look();
}

void AlertWatch::look() {
    if (!m_desk->installation() || !m_desk->installation()->ledgerReadable) {
        m_job.drop();
        return;
    }
    // On a failure the last word stands. The page in view tells of a database that is down.
    m_job.start(
        m_desk->session(), [](workflows::Context& context) { return workflows::readRepairStatus(context); },
        [this](const RepairStatus& status) { showRepairBanner(*m_desk, status); }, {});
}

} // namespace readerdesk::ui
