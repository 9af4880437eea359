#include "ui/parked/event_actions.h"

#include "models/wording/phrases.h"
#include "models/workflows/pipeline/resolve.h"
#include "models/workflows/repair/reconcile_selection.h"
#include "models/workflows/repair/resend.h"
#include "ui/actions/actions.h"

#include <QAction>
#include <QBoxLayout>

namespace readerdesk::ui {

void EventActions::Control::enableUnless(const QString& whyNot) const {
    ui::enableUnless(button, whyNot);
    action->setEnabled(whyNot.isEmpty());
    action->setToolTip(button->toolTip());
}

EventActions::EventActions(Workspace& workspace, TableView* table, EventAt eventAt, QWidget* parent)
    : QWidget(parent), m_workspace(&workspace), m_table(table), m_eventAt(std::move(eventAt)) {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    m_scope->setObjectName(table->objectName() + "Scope");
    m_scope->setMinimumWidth(1);
    layout->addWidget(m_scope, 1);
    m_open = addControl("Open", tr("Open reader"), &EventActions::openReader);
    m_resend = addControl("Resend", tr("Resend…"), &EventActions::resend);
    m_reconcile = addControl("Reconcile", tr("Reconcile readers…"), &EventActions::reconcile);
    m_resolve = addControl("Resolve", tr("Resolve…"), &EventActions::resolve);
    layout->addWidget(table->makeExportButton());

    auto* clear = new QAction(tr("Select none"), table);
    clear->setShortcut(Qt::Key_Escape);
    clear->setShortcutContext(Qt::WidgetShortcut);
    table->addAction(clear);
    connect(clear, &QAction::triggered, table, &TableView::clearSelection);
    connect(table, &TableView::rowActivated, m_open.action, &QAction::trigger);
    connect(table, &TableView::selectedRowsChanged, this, &EventActions::followSelection);
    connect(table->model(), &QAbstractItemModel::rowsInserted, this, &EventActions::followSelection);
    connect(&workspace, &Workspace::installationChanged, this, &EventActions::followSelection);
    followSelection();
}

void EventActions::requireSelection() {
    m_needsSelection = true;
    followSelection();
}

EventActions::Control EventActions::addControl(const QString& name, const QString& text, void (EventActions::*run)()) {
    const Control control{button(m_table->objectName() + name, text), m_table->addAction(text, this, run)};
    connect(control.button, &QPushButton::clicked, this, run);
    layout()->addWidget(control.button);
    return control;
}

void EventActions::followSelection() {
    const qsizetype rows = m_table->model()->rowCount();
    const qsizetype selected = m_table->selectedRows().size();
    const qsizetype count = selected > 0 || m_needsSelection ? selected : rows;
    const QString all = m_needsSelection ? counted(rows, tr("%1 listed event"), tr("%1 listed events"))
                                         : counted(rows, tr("%1 event"), tr("%1 events"));
    if (selected > 0) {
        m_scope->setText(tr("%1 of %2 selected").arg(numberText(selected), all));
    } else {
        m_scope->setText(count > 1 ? tr("Buttons act on all %1, or on those you select").arg(all) : all);
    }
    const auto whyNot = [&](Role role) {
        return count == 0 ? tr("Select an event first.") : m_workspace->whyDisabled(role);
    };
    const auto label = [count](const QString& whole, const QString& part, qsizetype most) {
        return count > most ? counted(most, part, part) : whole;
    };
    m_open.enableUnless(readerQuery().isEmpty() ? tr("Select one event.") : QString());
    m_resend.enableUnless(whyNot(Role::Engineer));
    m_resend.button->setText(label(tr("Resend…"), tr("Resend oldest %1…"), workflows::maxResendBatch));
    m_reconcile.enableUnless(whyNot(count > 1 ? Role::Engineer : Role::Support));
    m_resolve.enableUnless(whyNot(Role::Engineer));
    m_resolve.button->setText(label(tr("Resolve…"), tr("Resolve oldest %1…"), workflows::maxResolveBatch));
}

std::vector<const TracedEvent*> EventActions::chosen() const {
    std::vector<const TracedEvent*> events;
    for (const int row : m_table->selectedRows()) {
        events.push_back(&m_eventAt(row));
    }
    for (int row = 0, rows = events.empty() ? m_table->model()->rowCount() : 0; row < rows; ++row) {
        if (const TracedEvent& traced = m_eventAt(row); !traced.resolution) {
            events.push_back(&traced);
        }
    }
    if (events.empty()) {
        m_workspace->say(tr("All of these are resolved. Select those that you mean."));
    }
    return events;
}

std::vector<const TracedEvent*> EventActions::oldestChosen(qsizetype most) const {
    std::vector<const TracedEvent*> events = chosen();
    if (std::ssize(events) > most) {
        std::ranges::nth_element(events, events.begin() + most, {},
                                 [](const TracedEvent* traced) { return traced->event.created; });
        events.resize(most);
    }
    return events;
}

QString EventActions::readerQuery() const {
    const QList<int> rows = m_table->selectedRows();
    if (rows.size() != 1 && m_table->model()->rowCount() != 1) {
        return {};
    }
    const TracedEvent& traced = m_eventAt(rows.value(0));
    // The search follows an event further than these lists do: to Stripe, or from a dispute to its charge.
    return traced.readerId.isEmpty() ? traced.event.id : traced.readerId.text();
}

void EventActions::openReader() {
    m_workspace->openReader(readerQuery());
}

void EventActions::resend() {
    QStringList ids;
    for (const TracedEvent* traced : oldestChosen(workflows::maxResendBatch)) {
        ids.append(traced->event.id);
    }
    if (!ids.isEmpty()) {
        askToResend(*m_workspace, window(), ids);
    }
}

void EventActions::reconcile() {
    QStringList readers;
    QSet<QString> seen;
    for (const TracedEvent* traced : chosen()) {
        // One past the limit is enough for the dialog to say that there are too many.
        if (readers.size() <= workflows::maxSelectedReaders && !traced->readerId.isEmpty() &&
            !seen.contains(traced->readerId.text())) {
            seen.insert(traced->readerId.text());
            readers.append(traced->readerId.text());
        }
    }
    askToReconcileReaders(*m_workspace, window(), readers);
}

void EventActions::resolve() {
    QList<TracedEvent> events;
    QStringList lines;
    for (const TracedEvent* traced : oldestChosen(workflows::maxResolveBatch)) {
        events.append(*traced);
        lines.append(workflows::resolveItemText(*traced));
    }
    if (events.isEmpty()) {
        return;
    }
    const auto record = [events](workflows::Context& context, const SimpleAction::Answers& answers) {
        const qsizetype recorded = workflows::resolveEvents(context, events, answers.approval).size();
        QString text = counted(recorded, tr("Resolved %1 event."), tr("Resolved %1 events."));
        if (recorded < events.size()) {
            text += ' ' +
                    counted(events.size() - recorded, tr("%1 was resolved already."), tr("%1 were resolved already."));
        }
        return SimpleAction::Result{text};
    };
    askToRun(*m_workspace, window(),
             {.title = counted(events.size(), tr("Resolve %1 event"), tr("Resolve %1 events")),
              .preview = workflows::resolvePreviewText(events),
              .items = lines,
              .confirmText = tr("Resolve"),
              .work = record});
}

} // namespace readerdesk::ui
