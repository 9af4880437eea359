#include "ui/activity/activity_page.h"

#include "models/domain/reader/query.h"
#include "models/wording/timeline/action_text.h"
#include "ui/activity/activity_details.h"
#include "ui/activity/activity_filters.h"
#include "ui/widgets/remembered.h"
#include "ui/widgets/state_pane.h"
#include "ui/widgets/table_view.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QSplitter>

namespace readerdesk::ui {
namespace {

QList<items::Column<workflows::ActivityEntry>> activityColumns() {
    using Entry = const workflows::ActivityEntry&;
    return {
        {.key = "at", .title = ActivityPage::tr("When"), .time = [](Entry e) { return e.action.at; }},
        {.key = "actor", .title = ActivityPage::tr("Who"), .text = [](Entry e) { return e.action.actor; }, .width = 14},
        {.key = "action",
         .title = ActivityPage::tr("What"),
         .text = [](Entry e) { return actionText(e.action); },
         .width = 30},
        {.key = "reader",
         .title = ActivityPage::tr("Reader"),
         .text = [](Entry e) { return e.email.isEmpty() ? e.action.readerId.text() : e.email; },
         .width = 26},
        {.key = "result",
         .title = ActivityPage::tr("Result"),
         .text = [](Entry e) { return resultText(e.action.result); },
         .tone = [](Entry e) { return resultTone(e.action.result); },
         .value = [](Entry e) { return e.action.result.code(); },
         .width = 18},
        {.key = "reason",
         .title = ActivityPage::tr("Why"),
         .text = [](Entry e) { return e.action.reason; },
         .width = 8},
    };
}

} // namespace

ActivityPage::ActivityPage(Workspace& workspace, QWidget* parent)
    : Page(workspace, parent), m_model(new items::ListModel<workflows::ActivityEntry>(activityColumns(), this)),
      m_filters(new ActivityFilters(this)), m_table(new TableView(workspace, m_model, "activity", tr("Actions"))),
      m_details(new ActivityDetails(workspace)), m_count(muted(plainLabel())) {
    layOut();
    m_pane->follow(m_job);
    m_table->identifyRows([this](int row) { return m_model->at(row).action.id; });
    m_table->addRowAction(tr("Open reader"), [this] { openReaderAt(m_table->currentRow()); });

    connect(m_filters, &ActivityFilters::changed, this, &ActivityPage::refresh);
    connect(m_model, &items::TableModel::moreWanted, this, &ActivityPage::readMore);
    connect(m_table, &TableView::rowActivated, this, &ActivityPage::openReaderAt);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& at) {
        if (at.isValid()) {
            m_details->setEntry(m_model->at(at.row()));
        }
    });
    connect(m_pane, &StatePane::retryRequested, this,
            [this] { m_pane->state() == StatePane::State::Empty ? open({}) : refresh(); });
}

void ActivityPage::layOut() {
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(m_table);
    splitter->addWidget(m_details);
    splitter->setChildrenCollapsible(false);
    splitter->setStretchFactor(0, 1);
    rememberSplitter(splitter, "activity");
    m_pane = new StatePane(splitter, this);
    m_pane->setObjectName("activityPane");
    m_pane->showEmpty({});
    m_count->setObjectName("activityCount");

    auto* title = new QHBoxLayout;
    title->setSpacing(partSpacing);
    title->addWidget(m_count);
    title->addStretch();
    title->addWidget(m_table->makeExportButton());
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(pageMargin, partSpacing, pageMargin, partSpacing);
    layout->setSpacing(partSpacing);
    layout->addWidget(m_filters);
    layout->addLayout(title);
    layout->addWidget(m_pane, 1);
}

void ActivityPage::open(const QString& argument) {
    m_filters->reset(argument);
    refresh();
}

void ActivityPage::refresh() {
    // Under another filter, the selected rows may lie any distance back, or not be listed.
    const MaybeInstant oldest = m_filter == m_filters->filter() ? oldestSelected() : std::nullopt;
    m_filter = m_filters->filter();
    m_model->setHasMore(false);
    m_pane->showReloading(tr("Reading the activity…"));
    m_job.start(
        workspace().session(),
        [filter = m_filter, oldest](workflows::Context& context) {
            return readActivityBackTo(context, filter, oldest);
        },
        [this](const workflows::ActivityBatch& batch) { showFirst(batch); },
        [this](const Failure& failure) { showProblem(failure); });
}

MaybeInstant ActivityPage::oldestSelected() const {
    MaybeInstant oldest;
    for (const int row : m_table->selectedRows()) {
        oldest = std::min(oldest.value_or(Instant::max()), m_model->at(row).action.at);
    }
    return oldest;
}

void ActivityPage::showFirst(const workflows::ActivityBatch& batch) {
    m_filters->setEnabled(true);
    m_filters->offer(batch.actors, batch.results);
    m_model->setRows(batch.entries);
    noteLength(batch.hasMore);
    if (batch.actors.isEmpty()) {
        m_pane->showEmpty(
            tr("Nobody has acted yet"),
            tr("Every repair, resend and link will be listed here: who did it, why, and what came of it."));
    } else if (batch.entries.isEmpty()) {
        m_pane->showEmpty(tr("No action matches these filters"), {}, tr("Clear the filters"));
    } else {
        m_pane->showContent();
        if (m_table->currentRow() < 0) {
            m_table->setCurrentIndex(m_model->index(0, 0));
        }
    }
}

void ActivityPage::showProblem(const Failure& failure) {
    m_model->setRows({});
    noteLength(false);
    m_filters->setEnabled(failure.kind() != FailureKind::Refused);
    if (failure.kind() == FailureKind::Refused) {
        m_pane->showEmpty(failure.code == FailureCode::NotSetUp ? tr("No activity is recorded here")
                                                                : tr("This login cannot see the activity"),
                          failure.message, tr("Look again"), Tone::Neutral);
    } else {
        m_pane->showFailure(failure);
    }
}

void ActivityPage::readMore() {
    m_job.start(
        workspace().session(),
        [filter = m_filter, last = m_model->rows().last().action](workflows::Context& context) {
            return readActivity(context, filter, last);
        },
        [this](const workflows::ActivityBatch& batch) {
            m_model->appendRows(batch.entries);
            noteLength(batch.hasMore);
        },
        [this](const Failure& failure) {
            m_pane->showOutOfDate(tr("Older actions could not be read. %1").arg(failure.message));
        });
}

void ActivityPage::noteLength(bool hasMore) {
    m_model->setHasMore(hasMore);
    const QString count = Tr::tr("%Ln actions", nullptr, m_model->rowCount());
    m_count->setText(hasMore ? tr("The latest %1; scroll for more").arg(count) : count);
    m_count->setVisible(m_model->rowCount() > 0);
}

void ActivityPage::openReaderAt(int row) {
    if (const ReaderId reader = row < 0 ? ReaderId() : m_model->at(row).action.readerId; !reader.isEmpty()) {
        workspace().openReader(queryFor(reader));
    } else {
        workspace().say(tr("That action is not about one reader."));
    }
}

} // namespace readerdesk::ui
