#include "ui/desk/escalations_page.h"

#include "models/core/text.h"
#include "models/wording/desk/desk_text.h"
#include "models/wording/times.h"
#include "models/workflows/desk/escalate.h"
#include "ui/desk/closing.h"
#include "ui/widgets/sheet.h"
#include "ui/widgets/state_pane.h"
#include "ui/widgets/table_view.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QTabBar>
#include <QTabWidget>

namespace readerdesk::ui {
namespace {

Sheet* escalationSheet(const items::EscalationLine& line, Zone zone) {
    const Escalation& escalation = line.escalation;
    auto* sheet = new Sheet;
    Sheet* card = sheet->addCard();
    card->addHeading(escalation.whom().name);
    Sheet::Facts facts = {
        {Tr::tr("Why"), escalation.asked.reason},
        {Tr::tr("Asked by"), Tr::tr("%1, %2").arg(escalation.asked.actor, zonedMomentText(escalation.asked.at, zone))},
        {Tr::tr("Verdict then"), escalation.verdictThen().headline}};
    if (const std::optional<Action>& closing = escalation.closing) {
        facts += {{Tr::tr("Outcome"), closing->reason},
                  {Tr::tr("Closed by"), Tr::tr("%1, %2").arg(closing->actor, zonedMomentText(closing->at, zone))}};
    } else if (line.verdict) {
        facts += {{Tr::tr("Verdict now"), line.verdict->headline},
                  {Tr::tr("Checked"), zonedMomentText(*line.checkedAt, zone)}};
    } else {
        facts.append({Tr::tr("Verdict now"), Tr::tr("Checking with Stripe…")});
    }
    card->addFacts(facts);
    return sheet;
}

} // namespace

EscalationsPage::EscalationsPage(Workspace& workspace)
    : Page(workspace), m_tabs(named(new QTabWidget(this), "escalationTabs", tr("Escalations"))),
      m_open(addList("escalations", tr("Open"), items::openEscalationColumns())),
      m_closed(addList("closedEscalations", tr("Closed lately"), items::closedEscalationColumns())),
      m_details(named(new SheetView, "escalationDetails", tr("The selected escalation"))),
      m_openReader(primary(button("openEscalated", tr("Open reader")))),
      m_close(button("closeEscalation", tr("Close…"))) {
    layOut();
    m_pane->follow(m_job);
    m_close->setShortcut(closeEscalationKeys);
    connect(m_pane, &StatePane::retryRequested, this, &EscalationsPage::refresh);
    connect(m_tabs, &QTabWidget::currentChanged, this, &EscalationsPage::followSelection);
    connect(m_openReader, &QPushButton::clicked, this, &EscalationsPage::openSelected);
    connect(m_close, &QPushButton::clicked, this, &EscalationsPage::closeSelected);
    connect(&workspace, &Workspace::zoneChanged, this, &EscalationsPage::followSelection);
    connect(&workspace, &Workspace::installationChanged, this, &EscalationsPage::followSelection);
    followSelection();
}

EscalationsPage::List EscalationsPage::addList(const QString& name, const QString& title,
                                               const QList<items::Column<items::EscalationLine>>& columns) {
    auto* model = new items::ListModel<items::EscalationLine>(columns, this);
    auto* table = new TableView(workspace(), model, name, title);
    table->identifyRows([model](int row) { return model->at(row).escalation.asked.id; });
    connect(table, &TableView::rowActivated, this, &EscalationsPage::openSelected);
    connect(table, &TableView::selectedRowsChanged, this, &EscalationsPage::followSelection);
    auto* state = new StatePane(table);
    state->setContentsMargins(0, partSpacing, 0, 0);
    m_tabs->addTab(state, title);
    return {model, table, state};
}

void EscalationsPage::layOut() {
    m_tabs->setDocumentMode(true);
    m_tabs->tabBar()->setAccessibleName(m_tabs->accessibleName());
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->setSpacing(partSpacing);
    column->addWidget(m_tabs, 3);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(m_openReader);
    buttons->addWidget(m_close);
    buttons->addStretch(1);
    column->addLayout(buttons);
    column->addWidget(m_details, 2);
    m_pane = named(new StatePane(content), "escalationsState", tr("Escalations"));
    m_pane->showEmpty({});

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(pageMargin, partSpacing, pageMargin, partSpacing);
    layout->addWidget(m_pane, 1);
}

void EscalationsPage::refresh() {
    const QList<items::EscalationLine>& lines = m_open.model->rows();
    for (const items::EscalationLine& line : lines.mid(0, workflows::mostEscalationsChecked)) {
        m_due.insert(line.escalation.asked.id);
    }
    read();
}

void EscalationsPage::becameOutOfDate() {
    read();
}

void EscalationsPage::read() {
    m_checking.drop();
    m_upToDate.clear();
    m_pane->showReloading(tr("Reading the queue…"));
    m_job.start(
        workspace().session(), [](workflows::Context& context) { return workflows::readEscalationQueue(context); },
        [this](const workflows::EscalationQueue& queue) { showQueue(queue); },
        [this](const Failure& failure) {
            m_open.model->setRows({});
            m_closed.model->setRows({});
            if (failure.kind() == FailureKind::Refused) {
                m_pane->showEmpty(tr("The queue cannot be read"), failure.message, {}, Tone::Neutral);
            } else {
                m_pane->showFailure(failure);
            }
        });
}

void EscalationsPage::showQueue(const workflows::EscalationQueue& queue) {
    QHash<QString, items::EscalationLine> earlier;
    for (const items::EscalationLine& line : m_open.model->rows()) {
        earlier.insert(line.escalation.asked.id, line);
    }
    QList<items::EscalationLine> open;
    for (const Escalation& each : queue.open) {
        const items::EscalationLine known = earlier.value(each.asked.id);
        if (!known.verdict && open.size() < workflows::mostEscalationsChecked) {
            m_due.insert(each.asked.id);
        }
        open.append({each, queue.now - each.asked.at, known.verdict, known.checkedAt});
    }
    QList<items::EscalationLine> closed;
    for (const Escalation& each : queue.closed) {
        closed.append({each});
    }
    for (const auto& [list, lines] : {std::pair(m_open, open), std::pair(m_closed, closed)}) {
        // The next one takes the place of one that was closed.
        const int place = std::max(list.table->currentRow(), 0);
        list.model->setRows(lines);
        list.state->showContent();
        if (list.table->selectedRows().isEmpty()) {
            list.table->selectRow(std::min(place, list.model->rowCount() - 1));
        }
    }
    if (open.isEmpty()) {
        m_open.state->showEmpty(tr("Nobody is waiting"), tr("What an agent escalates comes here."), {}, Tone::Good);
    }
    if (closed.isEmpty()) {
        m_closed.state->showEmpty(tr("None was closed in the last %1")
                                      .arg(durationText(std::chrono::days(workflows::daysOfClosedEscalations))));
    }
    m_tabs->setTabText(0, open.isEmpty() ? tr("Open") : tr("Open (%1)").arg(open.size()));
    m_pane->showContent();
    followSelection();
}

void EscalationsPage::checkSome() {
    constexpr qsizetype atOnce = 4;
    if (m_job.isRunning() || m_checking.isRunning()) {
        return;
    }
    QList<Escalation> batch;
    const QList<items::EscalationLine> chosen = selected();
    const QString currentId = chosen.size() == 1 ? chosen.first().escalation.asked.id : QString();
    for (const items::EscalationLine& line : m_open.model->rows()) {
        const QString& id = line.escalation.asked.id;
        if (!m_upToDate.contains(id) && (id == currentId || (m_due.contains(id) && batch.size() < atOnce))) {
            batch.append(line.escalation);
        }
    }
    if (batch.isEmpty()) {
        return;
    }
    m_checking.start(
        workspace().session(),
        [batch](workflows::Context& context) {
            const Instant now = context.now();
            return std::pair(workflows::checkEscalations(context, batch), now);
        },
        [this, batch](const std::pair<QList<VerdictBrief>, Instant>& found) {
            QList<items::EscalationLine> lines = m_open.model->rows();
            for (qsizetype index = 0; index < batch.size(); ++index) {
                const QString& id = batch[index].asked.id;
                const auto line = std::ranges::find(
                    lines, id, [](const items::EscalationLine& each) { return each.escalation.asked.id; });
                line->verdict = found.first[index];
                line->checkedAt = found.second;
                m_due.remove(id);
                m_upToDate.insert(id);
            }
            m_open.model->setRows(lines);
        },
        [this](const Failure& failure) { m_pane->showFailure(failure); });
}

QList<items::EscalationLine> EscalationsPage::selected() const {
    const List& list = m_tabs->currentIndex() == 0 ? m_open : m_closed;
    return list.model->at(list.table->selectedRows());
}

void EscalationsPage::followSelection() {
    const QList<items::EscalationLine> lines = selected();
    m_details->setSheet(lines.size() == 1 ? escalationSheet(lines.first(), workspace().zone()) : new Sheet);
    m_details->setHidden(lines.isEmpty());
    enableUnless(m_openReader, lines.size() == 1 ? QString() : tr("Select one escalation."));
    const bool closable = !lines.isEmpty() && !lines.first().escalation.closing;
    enableUnless(m_close, closable ? workspace().whyDisabled(Role::Engineer) : tr("Select an open escalation."));
    if (m_close->isEnabled()) {
        setPlainToolTip(m_close, m_close->shortcut().toString(QKeySequence::NativeText));
    }
    checkSome();
}

void EscalationsPage::openSelected() {
    if (const QList<items::EscalationLine> lines = selected(); !lines.isEmpty()) {
        workspace().openReader(lines.first().escalation.whom().query());
    }
}

void EscalationsPage::closeSelected() {
    QList<Escalation> escalations;
    std::ranges::transform(selected(), std::back_inserter(escalations), &items::EscalationLine::escalation);
    askToClose(workspace(), this, escalations);
}

} // namespace readerdesk::ui
