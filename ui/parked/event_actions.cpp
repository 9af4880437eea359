#include "ui/parked/event_actions.h"

#include "models/domain/reader/query.h"
#include "models/wording/phrases.h"
#include "models/workflows/pipeline/resolve.h"
#include "models/workflows/repair/reconcile_selection.h"
#include "models/workflows/repair/resend.h"
#include "ui/actions/actions.h"
#include "ui/parked/resolve_dialog.h"
#include "ui/widgets/wrapping.h"

#include <QAction>
#include <QBoxLayout>

namespace readerdesk::ui {

void EventActions::Control::enableUnless(const QString& whyNot) const {
    ui::enableUnless(button, whyNot);
    action->setEnabled(whyNot.isEmpty());
    action->setToolTip(button->toolTip());
}

EventActions::EventActions(Workspace& workspace, TableView* table, EventAt eventAt, QWidget* parent)
    : QWidget(parent), m_workspace(&workspace), m_table(table), m_eventAt(std::move(eventAt)),
      m_selectAll(button(table->objectName() + "SelectAll", tr("Select all"))) {
    table->identifyRowsBy({"event_id"});
    auto* layout = new WrappingRow(this);
    layout->setContentsMargins({});
    m_scope->setObjectName(table->objectName() + "Scope");
    m_scope->setMinimumWidth(1);
    layout->addWidget(m_selectAll);
    layout->addWidget(m_scope, 1);
    m_open = addControl("Open", tr("Open reader"), &EventActions::openReader);
    m_resend = addControl("Resend", tr("Resend…"), &EventActions::resend);
    m_reconcile = addControl("Reconcile", tr("Reconcile readers…"), &EventActions::reconcile);
    primary(m_reconcile.button);
    m_resolve = addControl("Resolve", tr("Resolve…"), &EventActions::resolve);
    m_reopen = addControl("Reopen", tr("Reopen…"), &EventActions::reopen);
    layout->addWidget(table->makeExportButton());

    auto* clear = new QAction(tr("Select none"), table);
    clear->setShortcut(Qt::Key_Escape);
    clear->setShortcutContext(Qt::WidgetShortcut);
    table->addAction(clear);
    connect(m_selectAll, &QPushButton::clicked, table, &TableView::selectAll);
    connect(clear, &QAction::triggered, table, &TableView::clearSelection);
    connect(table, &TableView::rowActivated, m_open.action, &QAction::trigger);
    connect(table, &TableView::selectedRowsChanged, this, &EventActions::followSelection);
    connect(table->model(), &QAbstractItemModel::rowsInserted, this, &EventActions::followSelection);
    connect(&workspace, &Workspace::installationChanged, this, &EventActions::followSelection);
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
    const std::vector<const TracedEvent*> events = chosen();
    const qsizetype count = std::ssize(events);
    const qsizetype resolved =
        std::ranges::count_if(events, [](const TracedEvent* each) { return each->resolution.has_value(); });
    m_scope->setText(count > 0 ? tr("%1 of %2 selected").arg(numberText(count), numberText(rows))
                               : tr("%1 listed, none selected").arg(numberText(rows)));
    m_selectAll->setEnabled(rows > 0);
    const auto whyNot = [&](Role role) {
        return count == 0 ? tr("Select events first.") : m_workspace->whyDisabled(role);
    };
    const auto label = [count](const QString& whole, const QString& part, qsizetype most) {
        return count > most ? part.arg(numberText(most)) : whole;
    };
    m_open.enableUnless(count == 1 ? QString() : tr("Select one event."));
    m_resend.enableUnless(whyNot(Role::Engineer));
    m_resend.button->setText(label(tr("Resend…"), tr("Resend oldest %1…"), workflows::maxResendBatch));
    m_reconcile.enableUnless(whyNot(count > 1 ? Role::Engineer : Role::Support));
    m_resolve.enableUnless(whyNot(Role::Engineer));
    m_resolve.button->setText(label(tr("Resolve…"), tr("Resolve oldest %1…"), workflows::maxResolveBatch));
    m_reopen.enableUnless(resolved > 0 ? whyNot(Role::Engineer) : tr("Select a resolved event."));
    m_reopen.button->setVisible(resolved > 0);
}

std::vector<const TracedEvent*> EventActions::chosen() const {
    std::vector<const TracedEvent*> events;
    for (const int row : m_table->selectedRows()) {
        events.push_back(&m_eventAt(row));
    }
    return events;
}

QList<TracedEvent> EventActions::oldestChosen(qsizetype most) const {
    std::vector<const TracedEvent*> events = chosen();
    if (std::ssize(events) > most) {
        std::ranges::nth_element(events, events.begin() + most, {},
                                 [](const TracedEvent* traced) { return traced->event.created; });
        events.resize(most);
    }
    QList<TracedEvent> copies;
    for (const TracedEvent* traced : events) {
        copies.append(*traced);
    }
    return copies;
}

void EventActions::openReader() {
    const TracedEvent& traced = *chosen().front();
    // The search follows an event further than these lists do: to Stripe, or from a dispute to its charge.
    m_workspace->openReader(traced.readerId.isEmpty() ? traced.event.id : queryFor(traced.readerId));
}

void EventActions::resend() {
    QStringList ids;
    for (const TracedEvent& traced : oldestChosen(workflows::maxResendBatch)) {
        ids.append(traced.event.id);
    }
    askToResend(*m_workspace, window(), ids);
}

void EventActions::reconcile() {
    QStringList readers;
    QSet<QString> seen;
    for (const TracedEvent* traced : chosen()) {
        // One past the limit is enough for the dialog to say that there are too many.
        if (readers.size() <= workflows::maxSelectedReaders && !traced->readerId.isEmpty() &&
            !seen.contains(traced->readerId.text())) {
            seen.insert(traced->readerId.text());
            readers.append(queryFor(traced->readerId));
        }
    }
    askToReconcileReaders(*m_workspace, window(), readers);
}

void EventActions::resolve() {
    askToResolve(*m_workspace, window(), oldestChosen(workflows::maxResolveBatch));
}

void EventActions::reopen() {
    askToReopen(*m_workspace, window(), oldestChosen(workflows::maxResolveBatch));
}

} // namespace readerdesk::ui
