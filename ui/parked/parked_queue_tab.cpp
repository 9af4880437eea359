#include "ui/parked/parked_queue_tab.h"

#include "models/items/pipeline_tables.h"
#include "models/wording/overview/figures.h"
#include "models/wording/phrases.h"
#include "models/wording/pipeline/parked_text.h"
#include "ui/parked/resolve_dialog.h"
#include "ui/widgets/board.h"
#include "ui/widgets/remembered.h"
#include "ui/widgets/theme.h"
#include "ui/widgets/wrapping.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QSplitter>

namespace readerdesk::ui {
namespace {

constexpr qint64 mostRowsListed = 100'000;
/// A longer queue makes way for the progress of its next reading, and is not held in memory twice.
constexpr qsizetype mostRowsKeptWhileReading = 10'000;

TableView::WholeExport exportOfCause(const ParkedGroup& chosen, ParkedOptions options) {
    const auto causeOf = [](const ParkedGroup& group) {
        return std::tuple(group.outcome, group.harmless, group.signature);
    };
    options.mostRowsKept = 0;
    return [causeOf, cause = causeOf(chosen), options](workflows::Context& context, items::TableExport& file) {
        items::RowExport rows(file);
        workflows::readParkedQueue(context, options, [&](const TracedEvent& row, const ParkedGroup& group) {
            if (causeOf(group) == cause) {
                rows.add(row);
            }
        });
        rows.flush();
    };
}

} // namespace

ParkedQueueTab::ParkedQueueTab(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(&workspace),
      m_resolveRepaired(button("parkedResolveRepaired", tr("Resolve all repaired…"))),
      m_withHarmless(named(new QCheckBox(tr("Harmless ignores")), "parkedHarmless", tr("Show harmless ignores"))),
      m_withResolved(named(new QCheckBox(tr("Resolved")), "parkedResolved", tr("Show resolved rows"))),
      m_groups(new items::ListModel<ParkedGroup>(items::parkedGroupColumns(), this)),
      m_table(new TableView(workspace, m_groups, "parkedGroups", tr("Causes"))),
      m_rows(new RowsPane(workspace, "parkedRows", tr("The rows of this cause"))) {
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->identifyRowsBy({"outcome", "signature"});
    m_advice->setObjectName("parkedAdvice");
    auto* cause = new QWidget;
    auto* column = new QVBoxLayout(cause);
    column->setContentsMargins({});
    column->addWidget(m_advice);
    column->addWidget(m_rows, 1);
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(partSpacing);
    splitter->addWidget(m_table);
    splitter->addWidget(cause);
    splitter->setSizes({4200, 5800});
    rememberSplitter(splitter, "parkedQueue");
    m_pane = named(new StatePane(splitter), "parkedState", tr("Parked rows"));
    m_pane->follow(m_job);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, partSpacing, 0, 0);
    auto* summary = new QHBoxLayout;
    summary->addWidget(m_mark);
    summary->addWidget(m_summary, 1);
    layout->addLayout(summary);
    layout->addLayout(buildHeader());
    layout->addWidget(m_pane, 1);

    connect(m_pane, &StatePane::retryRequested, this, &ParkedQueueTab::read);
    connect(m_withHarmless, &QCheckBox::toggled, this, &ParkedQueueTab::read);
    connect(m_withResolved, &QCheckBox::toggled, this, &ParkedQueueTab::read);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            &ParkedQueueTab::showCurrentGroup);
    connect(m_resolveRepaired, &QPushButton::clicked, this, [this] { askToResolveRepaired(*m_workspace, window()); });
    connect(&workspace, &Workspace::installationChanged, this, &ParkedQueueTab::offerResolveRepaired);
    connect(m_table, &TableView::rowActivated, this, [this] { m_rows->table().setFocus(); });
    offerResolveRepaired();
}

QLayout* ParkedQueueTab::buildHeader() {
    m_summary->setObjectName("parkedSummary");
    auto* header = new WrappingRow;
    header->setSpacing(partSpacing);
    header->addWidget(m_withHarmless);
    header->addWidget(m_withResolved);
    header->addStretch();
    header->addWidget(m_resolveRepaired);
    QPushButton* exportGroups = m_table->makeExportButton();
    exportGroups->setText(tr("Export causes…"));
    header->addWidget(exportGroups);
    m_mark->hide();
    if (m_workspace->session()->knownVocabulary().ignoreReasons.isEmpty()) {
        m_withHarmless->setText(tr("Harmless"));
        m_withHarmless->setAccessibleName(tr("Show harmless rows"));
    }
    return header;
}

ParkedOptions ParkedQueueTab::options() const {
    return {m_withHarmless->isChecked(), m_withResolved->isChecked(), mostRowsListed};
}

void ParkedQueueTab::read() {
    const auto addRows = [](qsizetype rows, const ParkedGroup& group) { return rows + group.rows.size(); };
    if (std::accumulate(m_groups->rows().cbegin(), m_groups->rows().cend(), qsizetype(), addRows) >
        mostRowsKeptWhileReading) {
        present({});
    }
    m_pane->showReloading(tr("Reading the parked rows"));
    m_job.start(
        m_workspace->session(),
        [options = options()](workflows::Context& context) { return workflows::readParkedQueue(context, options); },
        [this, began = fromDateTime(QDateTime::currentDateTimeUtc())](ParkedQueue queue) {
            if (!m_withHarmless->isChecked() && !m_withResolved->isChecked()) {
                m_workspace->board().post({parkedFigure(queue, began)});
            }
            present(std::move(queue));
        },
        [this](const Failure& failure) {
            present({});
            m_pane->showFailure(failure);
        });
}

void ParkedQueueTab::present(ParkedQueue queue) {
    const bool empty = queue.groups.isEmpty();
    const Tone open = queue.needsAttention ? Tone::Warning : Tone::Good;
    m_mark->setTone(queue.lockedOut > 0 ? Tone::Problem : open);
    m_mark->setHidden(empty);
    m_summary->setText(empty ? QString() : parkedSummary(queue));
    m_repaired = queue.repaired;
    offerResolveRepaired();

    m_rows->model().setRows({});
    m_groups->setRows(std::move(queue.groups));
    if (!empty) {
        m_table->selectRow(std::max(0, m_table->currentRow()));
        m_pane->showContent();
    } else if (queue.lockedOut > 0) {
        m_pane->showEmpty(Tr::tr("%Ln readers are still locked out", nullptr, queue.lockedOut),
                          tr("Their rows were resolved, which changes nobody's access. Tick Resolved to list them."),
                          {}, Tone::Problem);
    } else {
        m_pane->showEmpty(
            tr("Nothing is parked"),
            tr("No open row is failed, unfinished or ignored at a cost. An event that never arrived leaves "
               "no row: Audit finds those."),
            {}, Tone::Good);
    }
}

void ParkedQueueTab::offerResolveRepaired() {
    enableUnless(m_resolveRepaired, m_repaired == 0 ? tr("No open row has been repaired or overtaken.")
                                                    : m_workspace->whyDisabled(Role::Engineer));
}

void ParkedQueueTab::showCurrentGroup() {
    if (m_table->currentRow() < 0) {
        return;
    }
    const ParkedGroup& group = m_groups->at(m_table->currentRow());
    QString advice = parkedAdviceText(group, m_workspace->session()->knownVocabulary());
    TableView::WholeExport whole;
    if (group.rows.size() < group.count) {
        advice += ' ' + tr("The newest %1 of %2 rows are listed, and Export writes all.")
                            .arg(numberText(group.rows.size()), numberText(group.count));
        whole = exportOfCause(group, options());
    }
    m_advice->setText(advice);
    m_rows->table().setWholeExport(whole);
    m_rows->model().setRows(group.rows);
}

} // namespace readerdesk::ui
