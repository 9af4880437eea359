#include "ui/shell/history_buttons.h"

#include "ui/shell/icons.h"
#include "ui/shell/page_stack.h"

#include <QApplication>
#include <QBoxLayout>
#include <QMenu>
#include <QMouseEvent>
#include <QToolButton>

namespace readerdesk::ui {

HistoryButtons::HistoryButtons(PageStack& pages, QMenu& menu, QWidget* parent) : QWidget(parent), m_pages(&pages) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    m_back = add(Direction::Back, "goBack", tr("&Back"), {Qt::ALT | Qt::Key_Left, Qt::Key_Back});
    m_forward = add(Direction::Forward, "goForward", tr("F&orward"), {Qt::ALT | Qt::Key_Right, Qt::Key_Forward});
    menu.insertActions(menu.actions().value(0), {m_back, m_forward});
    qApp->installEventFilter(this);
}

QAction* HistoryButtons::add(Direction direction, const QString& name, const QString& text,
                             const QList<QKeySequence>& keys) {
    auto* action = new QAction(arrowIcon(direction == Direction::Back), text, this);
    action->setShortcuts(keys);
    action->setToolTip(tr("%1 (%2)").arg(action->iconText(), keys.first().toString(QKeySequence::NativeText)));
    action->setEnabled(false);
    connect(action, &QAction::triggered, m_pages, [this, direction] { m_pages->go(direction); });
    connect(m_pages, &PageStack::moved, action,
            [this, action, direction] { action->setEnabled(m_pages->history().leads(direction)); });

    auto* made = named(new QToolButton, name, action->iconText());
    made->setDefaultAction(action);
    made->setAutoRaise(true);
    made->setFocusPolicy(Qt::NoFocus);
    made->setFixedSize(QSize(1, 1) * (fontMetrics().height() + 14));
    layout()->addWidget(made);
    return action;
}

bool HistoryButtons::eventFilter(QObject* watched, QEvent* event) {
    if ((event->type() != QEvent::MouseButtonPress && event->type() != QEvent::MouseButtonDblClick) ||
        !watched->isWidgetType() || static_cast<QWidget*>(watched)->window() != window()) {
        return false;
    }
    const Qt::MouseButton pressed = static_cast<QMouseEvent*>(event)->button();
    if (pressed != Qt::BackButton && pressed != Qt::ForwardButton) {
        return false;
    }
    (pressed == Qt::BackButton ? m_back : m_forward)->trigger();
    return true;
}

} // namespace readerdesk::ui
