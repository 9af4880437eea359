#include "ui/parked/parked_queue_tab.h"

#include "models/items/pipeline_tables.h"
#include "models/wording/pipeline/parked_text.h"
#include "ui/widgets/remembered.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QSplitter>

namespace readerdesk::ui {
namespace {

constexpr qint64 mostRowsListed = 100'000;
/// A longer queue makes way for the progress of its next reading, and is not held in memory twice.
constexpr qsizetype mostRowsKeptWhileReading = 10'000;

} // namespace

ParkedQueueTab::ParkedQueueTab(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(&workspace),
      m_withHarmless(named(new QCheckBox(tr("Harmless ignores")), "parkedHarmless", tr("Show harmless ignores"))),
      m_withResolved(named(new QCheckBox(tr("Resolved")), "parkedResolved", tr("Show resolved rows"))),
      m_groups(new items::ListModel<ParkedGroup>(items::parkedGroupColumns(), this)),
      m_table(new TableView(workspace, m_groups, "parkedGroups", tr("Causes"))),
      m_rows(new RowsPane(workspace, "parkedRows", tr("The rows of this cause"))) {
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(partSpacing);
    splitter->addWidget(m_table);
    splitter->addWidget(m_rows);
    splitter->setSizes({4200, 5800});
    rememberSplitter(splitter, "parkedQueue");
    m_pane = named(new StatePane(splitter), "parkedState", tr("Parked rows"));
    m_pane->follow(m_job);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, partSpacing, 0, 0);
    layout->addLayout(buildHeader());
    layout->addWidget(m_pane, 1);

    connect(m_pane, &StatePane::retryRequested, this, &ParkedQueueTab::read);
    connect(m_withHarmless, &QCheckBox::toggled, this, &ParkedQueueTab::read);
    connect(m_withResolved, &QCheckBox::toggled, this, &ParkedQueueTab::read);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            &ParkedQueueTab::showCurrentGroup);
    connect(m_table, &TableView::clicked, &m_rows->table(), &TableView::clearSelection);
    connect(m_table, &TableView::rowActivated, this, [this] { m_rows->table().setFocus(); });
}

QLayout* ParkedQueueTab::buildHeader() {
    m_summary->setObjectName("parkedSummary");
    auto* header = new QHBoxLayout;
    header->setSpacing(partSpacing);
    header->addWidget(m_mark);
    header->addWidget(m_summary, 1);
    header->addWidget(m_withHarmless);
    header->addWidget(m_withResolved);
    QPushButton* exportGroups = m_table->makeExportButton();
    exportGroups->setText(tr("Export causes…"));
    header->addWidget(exportGroups);
    m_mark->hide();
    return header;
}

void ParkedQueueTab::read() {
    const ParkedOptions options{m_withHarmless->isChecked(), m_withResolved->isChecked(), mostRowsListed};
    const auto addRows = [](qsizetype rows, const ParkedGroup& group) { return rows + group.rows.size(); };
    if (std::accumulate(m_groups->rows().cbegin(), m_groups->rows().cend(), qsizetype(), addRows) >
        mostRowsKeptWhileReading) {
        present({});
    }
    m_pane->showReloading(tr("Reading the parked rows"));
    m_job.start(
        m_workspace->session(),
        [options](workflows::Context& context) { return workflows::readParkedQueue(context, options); },
        [this](ParkedQueue queue) { present(std::move(queue)); },
        [this](const Failure& failure) {
            present({});
            m_pane->showFailure(failure);
        });
}

void ParkedQueueTab::present(ParkedQueue queue) {
    const bool empty = queue.groups.isEmpty();
    const Tone open = queue.lockedOut > 0 ? Tone::Problem : Tone::Warning;
    m_mark->setTone(queue.needsAttention ? open : Tone::Good);
    m_mark->setHidden(empty);
    m_summary->setText(empty ? QString() : parkedSummary(queue));

    m_groups->setRows(std::move(queue.groups));
    m_rows->model().setRows({});
    if (empty) {
        m_pane->showEmpty(
            tr("Nothing is parked"),
            tr("No open row is failed, unfinished or ignored at a cost. An event that never arrived leaves "
               "no row: Audit finds those."),
            {}, Tone::Good);
        return;
    }
    int row = m_groups->rowCount() - 1;
    while (row > 0 && m_groups->at(row).signature != m_chosenCause) {
        --row;
    }
    m_table->selectRow(row);
    m_pane->showContent();
}

void ParkedQueueTab::showCurrentGroup() {
    const int row = m_table->currentRow();
    if (row >= 0) {
        m_chosenCause = m_groups->at(row).signature;
        m_rows->model().setRows(m_groups->at(row).rows);
    }
}

} // namespace readerdesk::ui
