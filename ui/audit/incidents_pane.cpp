#include "ui/audit/incidents_pane.h"

#include "models/domain/reader/query.h"
#include "models/wording/pipeline/incident_text.h"
#include "ui/widgets/theme.h"
#include "ui/widgets/wrapping.h"

#include <QBoxLayout>

namespace readerdesk::ui {

IncidentsPane::IncidentsPane(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(&workspace),
      m_incidents(new items::ListModel<Incident>(items::incidentColumns(), this)),
      m_lockouts(new items::ListModel<items::IncidentLockout>(items::lockoutColumns(), this)),
      m_incidentTable(new TableView(workspace, m_incidents, "incidents", tr("Incidents"))),
      m_lockoutTable(new TableView(workspace, m_lockouts, "incidentReaders", tr("Readers who were locked out"))),
      m_pane(named(new StatePane(buildContent()), "incidentsState", tr("Incidents"))) {
    m_incidentTable->identifyRowsBy({"from"});
    m_lockoutTable->identifyRowsBy({"event_id"});
    m_headline->setObjectName("incidentsHeadline");
    m_story->setObjectName("incidentStory");
    m_pane->follow(m_job);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, partSpacing, 0, 0);
    layout->addWidget(m_pane);

    connect(m_pane, &StatePane::retryRequested, this, [this] { read(m_seen); });
    connect(m_incidentTable, &TableView::selectedRowsChanged, this, &IncidentsPane::listLockouts);
    connect(m_lockoutTable, &TableView::selectedRowsChanged, this, &IncidentsPane::describe);
    connect(m_lockoutTable, &TableView::rowActivated, this, &IncidentsPane::openReader);
    connect(m_open, &QPushButton::clicked, this, &IncidentsPane::openReader);
    connect(m_audit, &QPushButton::clicked, this,
            [this] { emit auditWanted(m_incidents->at(m_incidentTable->selectedRows().first()).range); });
    connect(&workspace, &Workspace::zoneChanged, this, &IncidentsPane::describe);
}

QWidget* IncidentsPane::buildContent() {
    auto* top = new WrappingRow;
    top->addWidget(m_headline, 1);
    top->addWidget(m_audit);
    auto* middle = new WrappingRow;
    middle->addWidget(m_story, 1);
    middle->addWidget(m_open);
    middle->addWidget(m_lockoutTable->makeExportButton());
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->addLayout(top);
    column->addWidget(m_coverage);
    column->addWidget(m_incidentTable, 1);
    column->addLayout(middle);
    column->addWidget(m_lockoutTable, 3);
    return content;
}

void IncidentsPane::read(const QList<Incident>& seen) {
    m_seen = seen;
    m_pane->showReloading(tr("Reading the incidents"));
    m_job.start(
        m_workspace->session(),
        [seen](workflows::Context& context) {
            return workflows::readIncidentHistory(context, workflows::allTime, seen);
        },
        [this](workflows::IncidentHistory history) { present(std::move(history)); },
        [this](const Failure& failure) { m_pane->showFailure(failure); });
}

void IncidentsPane::present(workflows::IncidentHistory history) {
    items::discard(std::exchange(m_history, std::move(history)));
    m_incidents->setRows({m_history.incidents.crbegin(), m_history.incidents.crend()});
    if (m_incidentTable->selectedRows().isEmpty()) {
        m_incidentTable->selectRow(0);
    }
    if (!m_history.incidents.isEmpty()) {
        m_pane->showContent();
    }
    describe();
}

void IncidentsPane::listLockouts() {
    m_lockouts->setRows(items::lockoutsIn(m_incidents->at(m_incidentTable->selectedRows())));
    describe();
}

void IncidentsPane::describe() {
    const Zone zone = m_workspace->zone();
    m_headline->setText(incidentsHeadline(m_history.incidents));
    m_coverage->setText(
        m_history.memoryProblem
            ? tr("Only the incidents of the last audit can be shown. %1").arg(m_history.memoryProblem->message)
            : auditedTimesText(m_history.audited, zone));
    if (m_history.incidents.isEmpty() && !m_job.isRunning() && m_pane->state() != StatePane::State::Failed) {
        m_pane->showEmpty(m_headline->text(), m_coverage->text());
    }
    const QList<int> selected = m_incidentTable->selectedRows();
    if (selected.size() == 1) {
        m_story->setText(incidentText(m_incidents->at(selected.first()), zone));
    } else {
        m_story->setText(selected.isEmpty() ? tr("Select an incident to list its readers.")
                                            : Tr::tr("The readers of %Ln incidents.", nullptr, selected.size()));
    }
    enableUnless(m_audit, selected.size() == 1 ? QString() : tr("Select one incident."));
    enableUnless(m_open, m_lockoutTable->selectedRows().size() == 1 ? QString() : tr("Select one reader."));
}

void IncidentsPane::openReader() {
    if (const QList<int> rows = m_lockoutTable->selectedRows(); rows.size() == 1) {
        const Lockout& lockout = m_lockouts->at(rows.first()).lockout;
        m_workspace->openReader(lockout.readerId.isEmpty() ? lockout.customerId : queryFor(lockout.readerId));
    }
}

} // namespace readerdesk::ui
