#include "ui/reconciliation/reconciliation_page.h"

#include "models/wording/overview/figures.h"
#include "models/wording/phrases.h"
#include "models/wording/runs/run_text.h"
#include "ui/reconciliation/affected_tab.h"
#include "ui/reconciliation/alert_watch.h"
#include "ui/reconciliation/held_tabs.h"
#include "ui/reconciliation/repairs_plot.h"
#include "ui/reconciliation/runs_tab.h"
#include "ui/widgets/board.h"
#include "ui/widgets/wrapping.h"

#include <QGridLayout>
#include <QTabWidget>

namespace readerdesk::ui {

ReconciliationPage::ReconciliationPage(Workspace& workspace)
    : Page(workspace), m_plot(named(new RepairsPlot, "repairsPlot", tr("Repairs an hour"))),
      m_tabs(named(new QTabWidget, "reconciliationTabs", tr("Runs, holds and affected readers"))),
      m_runs(new RunsTab(workspace)), m_held(new HeldTab(workspace)), m_affected(new AffectedTab(workspace)),
      m_exemptions(new ExemptionsTab(workspace)) {
    buildSummary();
    m_notice->setObjectName("reconciliationNotice");
    m_tabs->setDocumentMode(true);
    m_tabs->addTab(m_runs, tr("Runs"));
    m_tabs->addTab(m_held, tr("Held"));
    m_tabs->addTab(m_affected, tr("Affected readers"));
    m_tabs->addTab(m_exemptions, tr("Exemptions"));

    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->setSpacing(partSpacing);
    column->addWidget(m_notice);
    column->addWidget(m_summary);
    column->addWidget(m_tabs, 1);
    m_pane = named(new StatePane(content), "reconciliationState", tr("Reconciliation"));
    m_pane->follow(m_job);
    m_pane->showLoading(tr("Reading the runs"));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(pageMargin, partSpacing, pageMargin, partSpacing);
    layout->addWidget(m_pane);

    m_plot->setZone(workspace.zone());
    connect(&workspace, &Workspace::zoneChanged, m_plot, &RepairsPlot::setZone);
    connect(m_pane, &StatePane::retryRequested, this, &ReconciliationPage::refresh);
    // A run or a colleague has changed what is held.
    connect(&workspace.board(), &Board::changed, this, [this, &workspace] {
        const std::optional<qint64> waiting = workspace.board().figures().value(FigureKind::Holds).count;
        if (m_waiting && waiting && waiting != m_waiting && !m_job.isRunning()) {
            refresh();
        }
    });
}

void ReconciliationPage::buildSummary() {
    m_headline->setObjectName("repairsHeadline");
    m_headline->setWordWrap(true);
    auto* grid = new QGridLayout(m_card);
    grid->setContentsMargins(14, 12, 14, 12);
    grid->setVerticalSpacing(4);
    grid->addWidget(m_mark, 0, 0);
    int row = 0;
    for (QLabel* label : {m_headline, m_findings, m_lastRuns}) {
        grid->addWidget(label, row++, 1);
    }
    grid->setRowStretch(row, 1);
    auto* line = new WrappingRow(m_summary);
    line->setContentsMargins({});
    line->setSpacing(pageMargin);
    line->addWidget(m_card, 1);
    line->addWidget(m_plot, 1);
}

void ReconciliationPage::refresh() {
    m_pane->showReloading(tr("Reading the runs"));
    m_job.start(
        workspace().session(), workflows::readRunOverview,
        [this](workflows::RunOverview overview) { present(std::move(overview)); },
        [this](const Failure& failure) { presentFailure(failure); });
}

void ReconciliationPage::open(const QString& tab) {
    if (tab == u"locked_out") {
        m_tabs->setCurrentWidget(m_affected);
        m_affected->look(RunScope::Recent);
    }
    m_tabs->setCurrentIndex(static_cast<int>(QStringList{"runs", "held", "affected", "exemptions"}.indexOf(tab)));
    refresh();
}

void ReconciliationPage::present(workflows::RunOverview overview) {
    const auto title = [this](QWidget* tab, const QString& text, qint64 count) {
        m_tabs->setTabText(m_tabs->indexOf(tab), count == 0 ? text : tr("%1 (%2)").arg(text, numberText(count)));
    };
    title(m_held, tr("Held"), overview.held.size());
    title(m_exemptions, tr("Exemptions"), overview.exemptions.size());
    enableLedgerTabs(true);
    presentStatus(overview.status);
    m_waiting = totalOf(overview.status.waiting);
    workspace().board().post({holdsFigure(overview.status)});
    // The figures are only as good as the last run, so one that failed is told first.
    const bool lastFailed = !overview.runs.isEmpty() && overview.runs.first().state == RunState::Failed;
    m_notice->set(Tone::Problem,
                  lastFailed ? tr("The last run stopped early. %1").arg(overview.runs.first().message) : QString());
    m_plot->setHours(std::move(overview.hours), overview.status.alertFrom);
    m_runs->present(std::move(overview.runs));
    m_held->presentHolds(std::move(overview.held));
    m_exemptions->presentExemptions(std::move(overview.exemptions));
    m_pane->showContent();
}

void ReconciliationPage::presentStatus(const RepairStatus& status) {
    m_card->setTone(status.tone());
    m_mark->setTone(status.tone());
    m_headline->setText(repairsHeadline(status));
    m_findings->setText(distinct({causesText(status), waitingText(status)}).join('\n'));
    m_findings->setHidden(m_findings->text().isEmpty());
    const bool missed = status.lastFullRun && status.fullRunIsOverdue();
    m_lastRuns->setText(
        distinct({lastRunsText(status), missed ? tr("The nightly run is overdue.") : QString()}).join(' '));
    showRepairBanner(workspace(), status);
}

void ReconciliationPage::presentFailure(const Failure& failure) {
    if (failure.kind() != FailureKind::Refused) {
        m_pane->showFailure(failure);
        return;
    }
    // Without our ledger there are no runs to show, and a preview still works.
    m_notice->set(Tone::Neutral, tr("Past runs cannot be shown. %1").arg(failure.message));
    enableLedgerTabs(false);
    m_pane->showContent();
}

void ReconciliationPage::enableLedgerTabs(bool enabled) {
    m_summary->setVisible(enabled);
    if (!enabled) {
        m_tabs->setCurrentWidget(m_affected);
    }
    for (int index = 0; index < m_tabs->count(); ++index) {
        m_tabs->setTabEnabled(index, enabled || m_tabs->widget(index) == m_affected);
    }
}

} // namespace readerdesk::ui
