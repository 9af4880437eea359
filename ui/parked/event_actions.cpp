#include "ui/parked/event_actions.h"

#include "models/domain/phrases.h"
#include "models/workflows/resend.h"
#include "models/workflows/resolve.h"
#include "ui/actions/actions.h"

#include <QAction>
#include <QBoxLayout>

namespace readerdesk::ui {

void EventActions::Control::enableUnless(const QString& whyNot) const {
    ui::enableUnless(button, whyNot);
    action->setEnabled(whyNot.isEmpty());
    action->setToolTip(button->toolTip());
}

EventActions::EventActions(Desk& desk, TableView* table, EventAt eventAt, QWidget* parent)
    : QWidget(parent), m_desk(&desk), m_table(table), m_eventAt(std::move(eventAt)) {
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
    connect(&desk, &Desk::installationChanged, this, &EventActions::followSelection);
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
    const QString all = counted(rows, tr("%1 event"), tr("%1 events"));
    if (selected > 0) {
        m_scope->setText(tr("%1 of %2 selected").arg(numberText(selected), all));
    } else {
        m_scope->setText(count > 1 ? tr("Buttons act on all %1, or on those you select").arg(all) : all);
    }
    const auto whyNot = [&](Role role) {
        return count == 0 ? tr("Select an event first.") : m_desk->whyDisabled(role);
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

QList<const TracedEvent*> EventActions::chosen(qsizetype most) const {
    QList<int> rows = m_table->selectedRows();
    const bool takesAll = rows.isEmpty();
    if (takesAll) {
        rows.resize(m_table->model()->rowCount());
        std::iota(rows.begin(), rows.end(), 0);
    }
    QList<const TracedEvent*> events;
    for (const int row : std::as_const(rows)) {
        if (const TracedEvent& traced = m_eventAt(row); !takesAll || !traced.resolution) {
            events.append(&traced);
        }
    }
    if (events.isEmpty()) {
        m_desk->say(tr("All of these are resolved. Select those that you mean."));
    }
    std::ranges::stable_sort(events, {}, [](const TracedEvent* traced) { return traced->event.created; });
    return events.mid(0, most);
}

QString EventActions::readerQuery() const {
    const QList<int> rows = m_table->selectedRows();
    if (rows.size() != 1 && m_table->model()->rowCount() != 1) {
        return {};
    }
    const TracedEvent& traced = m_eventAt(rows.value(0));
    // The search follows an event further than these lists do: to Stripe, or from a dispute to its charge.
    return traced.readerId.isEmpty() ? traced.event.id : traced.readerId;
}

void EventActions::openReader() {
    m_desk->openReader(readerQuery());
}

void EventActions::resend() {
    QStringList ids;
    for (const TracedEvent* traced : chosen(workflows::maxResendBatch)) {
        ids.append(traced->event.id);
    }
    if (!ids.isEmpty()) {
        askToResend(*m_desk, window(), ids);
    }
}

void EventActions::reconcile() {
    QStringList readers;
    for (const TracedEvent* traced : chosen(m_table->model()->rowCount())) {
        if (!traced->readerId.isEmpty()) {
            readers.append(traced->readerId);
        }
    }
    if (readers.isEmpty()) {
        m_desk->say(tr("No open event here has a reader whom billing knows."));
    } else {
        askToReconcileReaders(*m_desk, window(), readers);
    }
}

void EventActions::resolve() {
    QList<TracedEvent> events;
    QStringList lines;
    for (const TracedEvent* traced : chosen(workflows::maxResolveBatch)) {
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
    askToRun(*m_desk, window(),
             {.title = counted(events.size(), tr("Resolve %1 event"), tr("Resolve %1 events")),
              .preview = workflows::resolvePreviewText(events),
              .items = lines,
              .confirmText = tr("Resolve"),
              .work = record});
}

} // namespace readerdesk::ui
