#include "ui/overview/overview_page.h"

#include "models/workflows/overview/overview.h"
#include "models/workflows/runs/run_review.h"
#include "ui/overview/figure_tile.h"
#include "ui/reconciliation/repairs_plot.h"
#include "ui/widgets/board.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/theme.h"

#include <QGridLayout>
#include <QTimer>

namespace readerdesk::ui {
namespace {

/// A page, and its argument.
std::pair<QString, QString> listBehind(FigureKind kind) {
    switch (kind) {
    case FigureKind::Delivery: return {"health", {}};
    case FigureKind::LockedOut: return {"reconciliation", "locked_out"};
    case FigureKind::Escalations: return {"escalations", {}};
    case FigureKind::Parked: return {"parked", "queue"};
    case FigureKind::Holds: return {"reconciliation", "held"};
    case FigureKind::LastRun: break;
    }
    return {"reconciliation", "runs"};
}

} // namespace

OverviewPage::OverviewPage(Workspace& workspace)
    : Page(workspace), m_grid(new QGridLayout), m_plotCard(new Card),
      m_plot(named(new RepairsPlot, "overviewPlot", tr("Repairs an hour"))) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(pageMargin, partSpacing, pageMargin, pageMargin);
    layout->setSpacing(12);
    layout->addLayout(m_grid);
    layout->addWidget(m_plotCard);
    layout->addStretch(1);
    auto* inside = new QVBoxLayout(m_plotCard);
    inside->setContentsMargins(pageMargin, 14, pageMargin, 12);
    inside->addWidget(m_plot);
    m_plot->setMinimumHeight(fontMetrics().height() * 11);
    m_plotCard->hide();
    for (const FigureKind kind : valuesOf<FigureKind>()) {
        auto* tile = new FigureTile(kind);
        m_tiles.insert(kind, tile);
        m_grid->addWidget(tile);
        connect(tile, &FigureTile::clicked, this,
                [&workspace, list = listBehind(kind)] { workspace.showPage(list.first, list.second); });
    }

    auto* ageing = new QTimer(this);
    ageing->start(30s);
    connect(ageing, &QTimer::timeout, this, &OverviewPage::present);
    connect(&workspace.board(), &Board::changed, this, &OverviewPage::present);
    connect(&workspace, &Workspace::zoneChanged, this, &OverviewPage::present);
    for (const Job* job : {&m_ledgerJob, &m_siteJob, &m_stripeJob}) {
        connect(job, &Job::runningChanged, this, &OverviewPage::present);
    }
}

void OverviewPage::refresh() {
    becameOutOfDate();
    read(m_stripeJob, workflows::readStripeFigures);
}

void OverviewPage::becameOutOfDate() {
    read(m_ledgerJob, workflows::readLedgerFigures);
    read(m_siteJob, workflows::readSiteFigures);
    readRepairs();
}

void OverviewPage::read(Job& job, QList<Figure> (*figures)(workflows::Context&)) {
    job.start(
        workspace().session(), figures, [this](const QList<Figure>& found) { workspace().board().post(found); },
        [this](const Failure& failure) { workspace().say(failure.message); });
}

void OverviewPage::readRepairs() {
    m_plotJob.start(
        workspace().session(), workflows::readRepairHours,
        [this](const QList<HourOfRepairs>& hours) {
            m_plot->setHours(hours, workspace().session()->configuration.reconcile.alertRepairsPerHour);
            m_plotCard->show();
        },
        [this](const Failure&) { m_plotCard->hide(); }); // The figures of the same ledger say why
}

void OverviewPage::present() {
    const QMap<FigureKind, Figure>& figures = workspace().board().figures();
    const Instant now = fromDateTime(QDateTime::currentDateTimeUtc());
    for (const auto& [kind, tile] : m_tiles.asKeyValueRange()) {
        const bool ofSite = kind == FigureKind::LockedOut || kind == FigureKind::Parked;
        const Job& job = kind == FigureKind::Delivery ? m_stripeJob : ofSite ? m_siteJob : m_ledgerJob;
        tile->present(figures.contains(kind) ? std::optional(figures.value(kind)) : std::nullopt, job.isRunning(), now,
                      workspace().zone());
    }
    m_plot->setZone(workspace().zone());
}

void OverviewPage::resizeEvent(QResizeEvent* event) {
    const int columns = width() < fontMetrics().height() * 58 ? 2 : 3;
    if (std::exchange(m_columns, columns) != columns) {
        int index = 0;
        for (FigureTile* tile : std::as_const(m_tiles)) {
            m_grid->removeWidget(tile);
            m_grid->addWidget(tile, index / columns, index % columns);
            ++index;
        }
        for (int column = 0; column < m_grid->columnCount(); ++column) {
            m_grid->setColumnStretch(column, column < columns ? 1 : 0);
        }
    }
    Page::resizeEvent(event);
}

} // namespace readerdesk::ui
