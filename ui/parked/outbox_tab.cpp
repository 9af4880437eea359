#include "ui/parked/outbox_tab.h"

#include "models/domain/reader/query.h"
#include "models/items/outbox_table.h"
#include "models/items/table_export.h"
#include "models/workflows/pipeline/outbox.h"
#include "ui/widgets/range_picker.h"
#include "ui/widgets/remembered.h"
#include "ui/widgets/theme.h"
#include "ui/widgets/wrapping.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLineEdit>
#include <QTimer>

namespace readerdesk::ui {

OutboxTab::OutboxTab(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(&workspace),
      m_text(named(new QLineEdit, "outboxMatch", tr("Type, subject or event id"))),
      m_unpublished(named(new QCheckBox(tr("Unpublished only")), "outboxUnpublished", tr("Unpublished only"))),
      m_range(new RangePicker(
          workspace, "outboxRange",
          {{tr("Any time"), {}}, {tr("Last hour"), 1h}, {tr("Last 24 hours"), 24h}, {tr("Last 7 days"), 168h}})),
      m_open(button("outboxRowsOpen", tr("Open reader"))),
      m_model(new items::ListModel<OutboxEntry>(items::outboxColumns(), this)),
      m_table(new TableView(workspace, m_model, "outboxRows", tr("Outbox rows"))),
      m_detail(new RowDetailPane(workspace, "outboxDetail")) {
    m_table->identifyRowsBy({"id"});
    auto* splitter = new TurningSplitter;
    splitter->addWidget(m_table);
    splitter->addWidget(m_detail);
    splitter->setSizes({7200, 2800});
    rememberSplitter(splitter, "outbox");
    m_pane = named(new StatePane(splitter), "outboxState", tr("Outbox rows"));
    m_pane->follow(m_job);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, partSpacing, 0, 0);
    layout->addLayout(buildHeader());
    layout->addWidget(m_pane, 1);

    auto* typing = new QTimer(this);
    typing->setSingleShot(true);
    typing->setInterval(300ms);
    connect(m_text, &QLineEdit::textChanged, typing, qOverload<>(&QTimer::start));
    connect(m_range, &RangePicker::edited, typing, qOverload<>(&QTimer::start));
    connect(typing, &QTimer::timeout, this, &OutboxTab::read);
    connect(m_unpublished, &QCheckBox::toggled, this, &OutboxTab::read);
    connect(m_range, &RangePicker::presetChosen, this, &OutboxTab::read);
    connect(m_pane, &StatePane::retryRequested, this, &OutboxTab::read);
    connect(m_model, &items::TableModel::moreWanted, this, [this] { readPage(*m_next, false); });
    connect(m_model, &QAbstractItemModel::modelReset, this, &OutboxTab::showCurrentRow);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &OutboxTab::showCurrentRow);
    connect(&workspace, &Workspace::zoneChanged, this, &OutboxTab::showCurrentRow);
    connect(m_table, &TableView::rowActivated, m_open, &QPushButton::click);
    connect(m_open, &QPushButton::clicked, this, [this] { m_workspace->openReader(readerQuery()); });
    showCurrentRow();
}

QLayout* OutboxTab::buildHeader() {
    m_text->setPlaceholderText(tr("Any type, or a subject or an event's id"));
    m_text->setClearButtonEnabled(true);
    m_text->setMaxLength(255);
    auto* header = new WrappingRow;
    header->addWidget(m_text, 1);
    header->addWidget(m_unpublished);
    header->addWidget(m_range);
    header->addStretch();
    header->addWidget(m_open);
    header->addWidget(m_table->makeExportButton());
    return header;
}

void OutboxTab::read() {
    OutboxFilter filter{.text = m_text->text().trimmed(), .unpublishedOnly = m_unpublished->isChecked()};
    if (const std::optional<TimeRange> range = m_range->customRange()) {
        filter.from = range->from;
        filter.until = range->until;
    } else if (m_range->length() > Duration()) {
        filter.from = fromDateTime(QDateTime::currentDateTimeUtc()) - m_range->length();
    }
    m_model->setHasMore(false);
    m_table->setWholeExport([filter](workflows::Context& context, items::TableExport& file) {
        workflows::readWholeOutbox(context, filter, [&](const QList<OutboxEntry>& entries) {
            file.append(items::tableOf(items::outboxColumns(), entries));
        });
    });
    readPage(filter, true);
}

void OutboxTab::readPage(const OutboxFilter& filter, bool first) {
    if (first) {
        m_pane->showReloading(tr("Reading the outbox"));
    }
    m_job.start(
        m_workspace->session(),
        [filter, size = first ? m_table->rowsToReadAgain() : TableView::pageSize](workflows::Context& context) {
            return workflows::browseOutbox(context, filter, size);
        },
        [this, first](const workflows::OutboxPage& page) {
            if (first) {
                m_model->setRows(page.entries);
            } else {
                m_model->appendRows(page.entries);
            }
            m_next = page.next;
            m_model->setHasMore(m_next.has_value());
            if (m_model->rowCount() > 0) {
                m_pane->showContent();
            } else {
                m_pane->showEmpty(tr("No rows"), tr("No outbox row matches these filters."));
            }
        },
        [this](const Failure& failure) {
            m_model->setRows({});
            m_pane->showFailure(failure);
        });
}

void OutboxTab::showCurrentRow() {
    const int row = m_table->currentRow();
    const QString eventId = row < 0 ? QString() : m_model->at(row).row.eventId;
    if (eventId.isEmpty()) {
        m_detail->showNothing(row < 0 ? tr("Select a row to see the event that caused it.")
                                      : tr("No webhook is known to have caused this row."));
    } else {
        m_detail->showRow({.event = {.id = eventId}});
    }
    enableUnless(m_open, readerQuery().isEmpty() ? tr("Select a row that has a reader or an event.") : QString());
}

QString OutboxTab::readerQuery() const {
    if (m_table->currentRow() < 0) {
        return {};
    }
    const OutboxEntry& entry = m_model->at(m_table->currentRow());
    return entry.reader.id.isEmpty() ? entry.row.eventId : queryFor(entry.reader.id);
}

} // namespace readerdesk::ui
