#include "ui/reconciliation/runs_tab.h"

#include "models/items/run_tables.h"
#include "models/wording/phrases.h"
#include "models/wording/runs/run_text.h"
#include "models/workflows/runs/run_review.h"
#include "ui/widgets/remembered.h"

#include <QSplitter>

namespace readerdesk::ui {
namespace {

/// The outcome is told under the table, where it has room.
QList<items::Column<RunRecord>> runColumnsInView() {
    QList<items::Column<RunRecord>> columns = items::runColumns();
    columns.removeIf([](const items::Column<RunRecord>& column) { return column.key == u"message"; });
    return columns;
}

QString runEndingText(const RunRecord& run) {
    if (run.state == RunState::Interrupted) {
        return RunsTab::tr("It was cut off before its end. What it changed stays, and the next run does the rest.");
    }
    return run.state == RunState::Failed ? run.message : QString();
}

} // namespace

RunsTab::RunsTab(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(&workspace), m_runs(new items::ListModel<RunRecord>(runColumnsInView(), this)),
      m_table(new TableView(workspace, m_runs, "runs", tr("Runs"))),
      m_changes(new ReaderList<Repair>(workspace, "runChanges", tr("The changes of this run"),
                                       items::repairColumns(workspace.zone()))) {
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(m_table);
    splitter->addWidget(m_changes);
    splitter->setSizes({4000, 6000});
    rememberSplitter(splitter, "runsSplitter");
    m_pane = named(new StatePane(splitter), "runsState", tr("Runs"));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, partSpacing, 0, 0);
    layout->addWidget(m_pane);

    m_changes->follow(m_job);
    connect(m_changes, &StatePane::retryRequested, this, &RunsTab::readChanges);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &RunsTab::readChanges);
}

void RunsTab::present(QList<RunRecord> runs) {
    const QString chosen = m_table->currentRow() >= 0 ? m_runs->at(m_table->currentRow()).id : QString();
    m_runs->setRows(std::move(runs));
    if (m_runs->rowCount() == 0) {
        m_pane->showEmpty(tr("No run yet"),
                          tr("Schedule “readerdesk reconcile --recent” each hour and “readerdesk reconcile --all” each "
                             "night. Affected readers shows what they would find."));
        return;
    }
    int row = m_runs->rowCount() - 1;
    while (row > 0 && m_runs->at(row).id != chosen) {
        --row;
    }
    m_table->selectRow(row);
    m_pane->showContent();
}

void RunsTab::readChanges() {
    if (m_table->currentRow() < 0) {
        return;
    }
    const RunRecord run = m_runs->at(m_table->currentRow());
    m_changes->showLoading(tr("Reading the run's changes"));
    m_job.start(
        m_workspace->session(),
        [id = run.id](workflows::Context& context) { return workflows::readRepairsOf(context, id); },
        [this, run](QList<Repair> repairs) { presentChanges(std::move(repairs), run); },
        [this](const Failure& failure) { m_changes->showFailure(failure); });
}

void RunsTab::presentChanges(QList<Repair> repairs, const RunRecord& run) {
    if (repairs.isEmpty()) {
        m_changes->showEmpty(run.state == RunState::Running ? tr("This run has changed nothing so far")
                                                            : tr("This run changed nothing"),
                             runEndingText(run));
        return;
    }
    Tally causes;
    for (const Repair& repair : std::as_const(repairs)) {
        ++causes[repair.change.cause];
    }
    const QString byCause =
        Tr::tr("%Ln changes: %1.", nullptr, repairs.size()).arg(commonestText(causes, causes.size()));
    m_changes->present(std::move(repairs), distinct({byCause, runEndingText(run)}).join(' '));
}

} // namespace readerdesk::ui
