#include "ui/reader/timeline_pane.h"

#include "models/domain/stripe/dashboard.h"
#include "models/items/roles.h"
#include "models/items/table_export.h"
#include "models/wording/reader/verdict_text.h"
#include "models/wording/timeline/entry_text.h"
#include "models/wording/times.h"
#include "ui/actions/actions.h"
#include "ui/reader/access_band.h"
#include "ui/reader/entry_details.h"
#include "ui/reader/link_button.h"
#include "ui/reader/timeline_list.h"
#include "ui/widgets/remembered.h"
#include "ui/widgets/state_pane.h"
#include "ui/widgets/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QScopedValueRollback>
#include <QSplitter>
#include <QTimer>

namespace readerdesk::ui {

TimelinePane::TimelinePane(Workspace& workspace, AccessBand* band, QWidget* parent)
    : QWidget(parent), m_workspace(&workspace), m_band(band),
      m_source(named(new QComboBox, "timelineSource", tr("Source"))),
      m_problemsOnly(named(new QCheckBox(tr("Problems only")), "problemsOnly", tr("Problems only"))),
      m_utc(named(new QCheckBox(tr("UTC")), "timelineUtc", tr("Show times in UTC"))), m_count(muted(plainLabel())),
      m_blindSpot(named(muted(paragraph()), "blindSpot", tr("What cannot be seen"))), m_lastRun(muted(plainLabel())),
      m_table(new TimelineList(workspace, m_model)), m_rows(new StatePane(m_table)),
      m_details(new EntryDetails(workspace)), m_detailsCard(new Card),
      m_splitter(named(new QSplitter, "timelineSplitter", tr("Timeline and details"))) {
    auto* inCard = new QVBoxLayout(m_detailsCard);
    inCard->setContentsMargins(4, 4, 4, 4);
    inCard->addWidget(m_details);
    m_detailsCard->setMinimumHeight(14 * fontMetrics().height());
    m_splitter->addWidget(buildList());
    m_splitter->addWidget(m_detailsCard);
    m_splitter->setChildrenCollapsible(false);
    m_splitter->setHandleWidth(partSpacing);
    m_splitter->setSizes({2100, 1000});
    rememberSplitter(m_splitter, "timeline");

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(6);
    layout->addWidget(m_splitter, 1);

    addRowActions();

    const auto followZone = [this] {
        m_utc->setChecked(m_workspace->zone() == Zone::Utc);
        m_band->setZone(m_workspace->zone());
    };
    followZone();
    connect(&workspace, &Workspace::zoneChanged, this, followZone);
    connect(m_utc, &QCheckBox::toggled, this,
            [this](bool utc) { m_workspace->setZone(utc ? Zone::Utc : Zone::Local); });
    connect(m_source, &QComboBox::currentIndexChanged, this, &TimelinePane::applyFilter);
    connect(m_problemsOnly, &QCheckBox::toggled, this, &TimelinePane::applyFilter);
    connect(m_rows, &StatePane::retryRequested, this, &TimelinePane::clearFilter);
    connect(m_band, &AccessBand::momentChosen, this, &TimelinePane::showMoment);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this] {
        if (!m_arranging) {
            m_picked = currentKey();
            showCurrent();
        }
    });
    connect(m_table, &TableView::selectedRowsChanged, this, &TimelinePane::updateRowActions);
    connect(m_table, &TimelineList::openingWanted, this, &TimelinePane::setOpen);
    connect(m_table, &TableView::rowActivated, this, [this](int row) {
        if (!m_model->at(row).opens()) {
            m_details->setFocus();
        }
    });
    connect(m_details, &EntryDetails::entryChosen, this, [this](const QString& key) {
        m_table->setFocus();
        showEntry(key);
    });
    connect(m_details, &EntryDetails::resendChosen, this,
            [this](const QString& id) { askToResend(*m_workspace, this, {id}); });
}

QWidget* TimelinePane::buildList() {
    m_source->addItem(tr("Everything"));
    for (const items::EntrySource source : valuesOf<items::EntrySource>()) {
        m_source->addItem(Tr::tr(nameOf(source).filter), codeOf(source));
    }
    m_count->setObjectName("timelineCount");
    m_count->setMinimumWidth(1);

    auto* filters = new QHBoxLayout(m_filters);
    filters->setContentsMargins({});
    filters->setSpacing(12);
    filters->addWidget(m_source);
    filters->addWidget(m_problemsOnly);
    filters->addWidget(m_utc);
    filters->addStretch(1);
    filters->addWidget(m_count);

    auto* list = new QWidget;
    auto* column = new QVBoxLayout(list);
    column->setContentsMargins({});
    column->setSpacing(6);
    column->addWidget(m_filters);
    column->addWidget(m_rows, 1);
    column->addWidget(m_blindSpot);
    column->addWidget(m_lastRun);
    m_lastRun->setMinimumWidth(1);
    return list;
}

void TimelinePane::addRowActions() {
    m_resend = m_table->addAction(tr("Resend…"), this, [this] { askToResend(*m_workspace, this, selectedEvents()); });
    m_resend->setObjectName("resendSelected");
    m_copyId = m_table->addAction(tr("Copy the event's id"), this, [this] {
        QApplication::clipboard()->setText(selectedEvents().join('\n'));
        m_workspace->say(tr("Copied"));
    });
    m_openAtStripe = m_table->addAction(tr("Open in Stripe"), this,
                                        [this] { openAtStripe(stripeIdOf(*currentEntry()), m_report->dashboard); });
}

void TimelinePane::updateRowActions() {
    if (!m_report) {
        return;
    }
    const bool hasEvents = !selectedEvents().isEmpty();
    const std::optional<Failure> refusal = whyCannotAct(m_report->installation, Role::Engineer);
    m_resend->setEnabled(hasEvents && !refusal);
    m_resend->setToolTip(refusal ? items::plainToolTip(refusal->message) : QString());
    m_copyId->setEnabled(hasEvents);
    m_openAtStripe->setEnabled(currentEntry() && !dashboardLink(stripeIdOf(*currentEntry()), {}).isEmpty());
}

void TimelinePane::setReport(Report report, const QString& usualKey) {
    const bool pending = report->facts.stored.historyPending;
    if (pending && !m_afresh) {
        return;
    }
    m_afresh = pending;
    items::discard(std::exchange(m_report, std::move(report)));
    const Timeline& timeline = m_report->timeline;
    m_band->setTimeline(timeline);
    const MaybeInstant lastRun = m_report->facts.stored.lastFullRun;
    m_lastRun->setText(lastRun ? tr("The last complete check of all subscribers began %1 ago.")
                                     .arg(durationText(m_report->facts.rules.now - *lastRun))
                               : QString());
    m_lastRun->setHidden(!lastRun);
    const QString blindSpot = blindSpotText(timeline.rules.vocabulary);
    m_blindSpot->setText(blindSpot);
    m_blindSpot->setHidden(blindSpot.isEmpty() ||
                           verdictText(m_report->verdict, m_report->facts, {}).caveats.contains(blindSpot));
    m_filters->setHidden(timeline.entries.isEmpty());
    m_detailsCard->setHidden(timeline.entries.isEmpty());
    const QScopedValueRollback arranging(m_arranging, true);
    m_model->setTimeline({m_report, &timeline}, m_report->episodes);
    showRows(m_picked.isEmpty() ? usualKey : m_picked);
}

void TimelinePane::startAfresh() {
    clearFilter();
    m_afresh = true;
    m_picked.clear();
    m_model->forgetWhatWasOpened();
}

void TimelinePane::showEntry(const QString& key) {
    if (const QScopedValueRollback arranging(m_arranging, true); m_model->reveal(key) < 0) {
        clearFilter();
    }
    m_picked = key;
    showRows(key);
}

void TimelinePane::focusRows() {
    m_table->setFocus();
}

void TimelinePane::resizeEvent(QResizeEvent* /*event*/) {
    // In a narrow window the words need the whole width.
    m_splitter->setOrientation(width() < fontMetrics().horizontalAdvance('0') * 115 ? Qt::Vertical : Qt::Horizontal);
}

void TimelinePane::setOpen(int row, bool open) {
    const QScopedValueRollback arranging(m_arranging, true);
    m_model->setOpen(row, open);
    select(row);
    m_picked = currentKey();
    showCurrent();
}

void TimelinePane::applyFilter() {
    const QString key = currentEntry() ? currentEntry()->key : m_picked;
    const QScopedValueRollback arranging(m_arranging, true);
    m_model->setFilter({fromCode<items::EntrySource>(m_source->currentData().toString()), m_problemsOnly->isChecked()});
    showRows(key);
}

void TimelinePane::clearFilter() {
    m_source->setCurrentIndex(0);
    m_problemsOnly->setChecked(false);
}

void TimelinePane::showRows(const QString& key) {
    const QScopedValueRollback arranging(m_arranging, true);
    const qsizetype all = m_report ? m_report->timeline.entries.size() : 0;
    const int shown = m_model->rowCount();
    const items::TimelineFilter filter = m_model->filter();
    const QString count = Tr::tr("%Ln entries", nullptr, all);
    m_count->setText(filter.acceptsAll() ? count : tr("%1 of %2").arg(QString::number(shown), count));
    if (m_report && m_report->facts.stored.historyPending) {
        m_rows->showEmpty(tr("Reading the history…"),
                          tr("It comes at once when the tables' owner has run “readerdesk setup --indexes”."));
    } else if (all == 0) {
        m_rows->showEmpty(tr("Nothing has happened yet"),
                          tr("The site has no events or access changes for this reader."));
    } else if (shown == 0) {
        m_rows->showEmpty(tr("Nothing matches the filter"), {}, tr("Show everything"));
    } else {
        m_rows->showContent();
        select(std::max(m_model->reveal(key), 0));
        m_table->setWholeExport([report = m_report, filter](workflows::Context&, items::TableExport& file) {
            file.append(items::timelineTable({report, &report->timeline}, filter));
        });
        // The verdict above may be about to change the table's height.
        QTimer::singleShot(0, this, [this] { m_table->scrollTo(m_table->currentIndex()); });
    }
    showCurrent();
}

void TimelinePane::select(int row) {
    // The rest of a selection stays with its current row.
    const bool kept = row == m_table->currentRow() && m_table->selectionModel()->isRowSelected(row);
    m_table->selectionModel()->setCurrentIndex(m_model->index(row, items::TimelineModel::What),
                                               kept ? QItemSelectionModel::NoUpdate
                                                    : QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

void TimelinePane::showCurrent() {
    const TimelineEntry* entry = currentEntry();
    m_details->setEntry(m_report, entry);
    m_band->markMoment(entry ? MaybeInstant(entry->at) : std::nullopt);
    updateRowActions();
}

void TimelinePane::showMoment(Instant moment) {
    const QList<TimelineEntry>& entries = m_report->timeline.entries;
    const auto distance = [&](const TimelineEntry& entry) {
        return std::pair(!m_model->filter().accepts(entry), std::chrono::abs(entry.at - moment));
    };
    if (!entries.isEmpty()) {
        showEntry(std::ranges::min_element(entries, {}, distance)->key);
    }
}

const TimelineEntry* TimelinePane::currentEntry() const {
    return m_table->currentRow() < 0 ? nullptr : m_model->at(m_table->currentRow()).entry;
}

QString TimelinePane::currentKey() const {
    return m_table->currentRow() < 0 ? QString() : m_model->at(m_table->currentRow()).key();
}

QStringList TimelinePane::selectedEvents() const {
    QStringList ids;
    for (const int row : m_table->selectedRows()) {
        if (const items::TimelineLine& entry = m_model->at(row); entry->event) {
            ids << entry->eventId;
        }
    }
    ids.removeDuplicates();
    return ids;
}

} // namespace readerdesk::ui
