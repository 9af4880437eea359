#include "ui/parked/row_browser_tab.h"

#include "models/items/pipeline_tables.h"
#include "models/items/table_export.h"
#include "ui/widgets/range_picker.h"
#include "ui/widgets/theme.h"
#include "ui/widgets/wrapping.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QTimer>

namespace readerdesk::ui {

RowBrowserTab::RowBrowserTab(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(&workspace), m_type(named(new QComboBox, "browseType", tr("Event type or id"))),
      m_outcome(named(new QComboBox, "browseOutcome", tr("Outcome"))),
      m_range(new RangePicker(
          workspace, "browseRange",
          {{tr("Any time"), {}}, {tr("Last hour"), 1h}, {tr("Last 24 hours"), 24h}, {tr("Last 7 days"), 168h}})),
      m_rows(new RowsPane(workspace, "webhookRows", tr("Webhook rows"))),
      m_pane(named(new StatePane(m_rows), "browseState", tr("Webhook rows"))) {
    m_pane->follow(m_job);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, partSpacing, 0, 0);
    layout->addLayout(buildFilters());
    layout->addWidget(m_pane, 1);

    auto* typing = new QTimer(this);
    typing->setSingleShot(true);
    typing->setInterval(300ms);
    connect(m_type, &QComboBox::editTextChanged, typing, qOverload<>(&QTimer::start));
    connect(typing, &QTimer::timeout, this, &RowBrowserTab::read);
    connect(m_outcome, &QComboBox::currentIndexChanged, this, &RowBrowserTab::read);
    connect(m_range, &RangePicker::presetChosen, this, &RowBrowserTab::read);
    connect(m_range, &RangePicker::edited, typing, qOverload<>(&QTimer::start));
    connect(m_pane, &StatePane::retryRequested, this, &RowBrowserTab::read);
    connect(&m_rows->model(), &items::TableModel::moreWanted, this, [this] { readPage(*m_next, false); });
}

QLayout* RowBrowserTab::buildFilters() {
    QStringList types = m_workspace->session()->knownVocabulary().actedOn.keys();
    types.sort();
    m_type->setEditable(true);
    m_type->setInsertPolicy(QComboBox::NoInsert);
    m_type->setCompleter(nullptr);
    m_type->addItems(types);
    m_type->setCurrentIndex(-1);
    m_type->setMinimumContentsLength(30);
    m_type->lineEdit()->setPlaceholderText(tr("Any type, or an event's id"));
    m_type->lineEdit()->setClearButtonEnabled(true);
    m_type->lineEdit()->setMaxLength(255);
    m_outcome->addItem(tr("Any outcome"));
    for (const Outcome outcome : valuesOf<Outcome>()) {
        m_outcome->addItem(labelOf(outcome), codeOf(outcome));
    }
    auto* filters = new WrappingRow;
    filters->addWidget(m_type);
    filters->addWidget(m_outcome);
    filters->addWidget(m_range);
    filters->addStretch();
    return filters;
}

void RowBrowserTab::read() {
    store::RowFilter filter{.type = m_type->currentText().trimmed(),
                            .outcome = fromCode<Outcome>(m_outcome->currentData().toString())};
    if (const std::optional<TimeRange> range = m_range->customRange()) {
        filter.from = range->from;
        filter.until = range->until;
    } else if (m_range->length() > Duration()) {
        filter.from = fromDateTime(QDateTime::currentDateTimeUtc()) - m_range->length();
    }
    m_rows->model().setHasMore(false);
    m_rows->table().setWholeExport([filter](workflows::Context& context, items::TableExport& file) {
        for (std::optional<store::RowFilter> next = filter; next;) {
            const workflows::RowPage page = workflows::browseRows(context, *next, store::idsPerRead);
            file.append(items::tableOf(items::webhookRowColumns(), page.rows));
            next = page.next;
        }
    });
    readPage(filter, true);
}

void RowBrowserTab::readPage(const store::RowFilter& filter, bool first) {
    if (first) {
        m_pane->showReloading(tr("Reading the site's rows"));
    }
    m_job.start(
        m_workspace->session(),
        [filter, size = first ? m_rows->table().rowsToReadAgain() : TableView::pageSize](workflows::Context& context) {
            return workflows::browseRows(context, filter, size);
        },
        [this, first](const workflows::RowPage& page) {
            items::ListModel<TracedEvent>& model = m_rows->model();
            if (first) {
                model.setRows(page.rows);
            } else {
                model.appendRows(page.rows);
            }
            m_next = page.next;
            model.setHasMore(m_next.has_value());
            if (model.rowCount() > 0) {
                m_pane->showContent();
            } else {
                m_pane->showEmpty(tr("No rows"), tr("The site has no webhook row of this type, outcome and time."));
            }
        },
        [this](const Failure& failure) { m_pane->showFailure(failure); });
}

} // namespace readerdesk::ui
