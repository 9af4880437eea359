#include "ui/shell/focus_keeper.h"

#include "ui/shell/page_stack.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QDialog>

namespace readerdesk::ui {
namespace {

bool canHoldFocus(const QWidget* widget) {
    return widget != nullptr && widget->isVisible() && widget->isEnabled();
}

QWidget* bestFocusIn(QWidget* shown) {
    const auto* page = qobject_cast<Page*>(shown);
    const auto worth = [onButton = page != nullptr && page->startsOnButton()](const QWidget* control) {
        if (isPrimary(control)) {
            return onButton ? 3 : 1;
        }
        return qobject_cast<const QAbstractItemView*>(control) ? 2 : 0;
    };
    QWidget* best = nullptr;
    for (QWidget* next = shown->nextInFocusChain(); next != shown; next = next->nextInFocusChain()) {
        if (shown->isAncestorOf(next) && canHoldFocus(next) && (next->focusPolicy() & Qt::TabFocus) != 0 &&
            (best == nullptr || worth(next) > worth(best))) {
            best = next;
        }
    }
    return best == nullptr ? shown : best;
}

} // namespace

FocusKeeper::FocusKeeper(PageStack& pages) : QObject(&pages), m_pages(&pages) {
    qApp->installEventFilter(this);
    connect(qApp, &QApplication::focusChanged, this, &FocusKeeper::follow);
}

void FocusKeeper::steer(QWidget* preferred) {
    m_preferred = preferred;
    m_steering = true;
    placeSoon();
}

void FocusKeeper::follow(QWidget* old, QWidget* now) {
    if (old == nullptr || !m_pages->isAncestorOf(old) || m_steering) {
        return;
    }
    if (!canHoldFocus(old)) {
        steer(old);
    } else if (now == nullptr && m_pages->window()->focusWidget() == nullptr) {
        steer(); // It is being deleted
    }
}

bool FocusKeeper::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::ShortcutOverride || type == QEvent::KeyPress || type == QEvent::MouseButtonPress) {
        m_steering = false;
    }
    if (type != QEvent::Show && type != QEvent::Hide && type != QEvent::EnabledChange) {
        return false;
    }
    const auto* dialog = qobject_cast<QDialog*>(watched);
    if (dialog == nullptr || event->spontaneous()) {
        placeSoon();
    } else if (type == QEvent::Show) {
        m_beforeDialog = m_pages->window()->focusWidget();
    } else if (type == QEvent::Hide) {
        steer(m_beforeDialog);
    }
    return false;
}

void FocusKeeper::placeSoon() {
    if (m_steering && !std::exchange(m_due, true)) {
        QMetaObject::invokeMethod(this, &FocusKeeper::place, Qt::QueuedConnection);
    }
}

void FocusKeeper::place() {
    m_due = false;
    if (m_steering && QApplication::activeModalWidget() == nullptr && QApplication::activePopupWidget() == nullptr) {
        (canHoldFocus(m_preferred) ? m_preferred.data() : bestFocusIn(m_pages->currentWidget()))->setFocus();
    }
}

} // namespace readerdesk::ui
