#include "ui/shell/dialog_keeper.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDialog>
#include <QScrollArea>
#include <QStyle>

namespace readerdesk::ui {
namespace {

void scrollAboveButtons(QDialog* dialog, QVBoxLayout* layout) {
    QWidget* focused = dialog->focusWidget();
    auto* scroller = new QScrollArea(dialog);
    scroller->setObjectName("dialogScroller");
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setWidgetResizable(true);
    scroller->setWidget(new QWidget);
    auto* body = new QVBoxLayout(scroller->widget());
    body->setContentsMargins({});
    body->setSpacing(layout->spacing());
    while (layout->count() > 1) {
        const int stretch = layout->stretch(0);
        QLayoutItem* item = layout->takeAt(0);
        if (QLayout* inner = item->layout()) {
            body->addLayout(inner, stretch);
        } else if (QWidget* widget = item->widget()) {
            body->addWidget(widget, stretch, item->alignment());
            delete item;
        } else {
            body->addItem(item);
        }
    }
    layout->insertWidget(0, scroller, 1);
    scroller->show();
    // After the layout has made room for a field that has only just appeared.
    QObject::connect(
        qApp, &QApplication::focusChanged, scroller,
        [scroller] {
            QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
            if (QWidget* field = QApplication::focusWidget()) {
                scroller->ensureWidgetVisible(field);
            }
        },
        Qt::QueuedConnection);
    if (focused != nullptr) {
        focused->setFocus();
    }
}

void fitDialog(QDialog* dialog, const QSize& room) {
    // A dialog can grow after it is shown, so its present height does not settle it.
    const int roomy = dialog->fontMetrics().height() * 40;
    auto* layout = qobject_cast<QVBoxLayout*>(dialog->layout());
    QSize size = dialog->size();
    if (layout != nullptr && room.height() < std::max(roomy, dialog->minimumSizeHint().height()) &&
        dialog->findChild<QScrollArea*>("dialogScroller") == nullptr) {
        scrollAboveButtons(dialog, layout);
        layout->activate();
        size.rwidth() += dialog->style()->pixelMetric(QStyle::PM_ScrollBarExtent);
    }
    if (dialog->minimumWidth() > room.width()) {
        dialog->setMinimumWidth(dialog->minimumSizeHint().width());
    }
    dialog->resize(size.boundedTo(room));
}

bool belongsTo(const QObject* object, const QObject* owner) {
    return object != nullptr && (object == owner || belongsTo(object->parent(), owner));
}

} // namespace

DialogKeeper::DialogKeeper(QWidget* window) : QObject(window), m_window(window) {
    qApp->installEventFilter(this);
}

bool DialogKeeper::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Shortcut) {
        const QWidget* open = QApplication::activeModalWidget();
        return open != nullptr && !belongsTo(watched, open);
    }
    if (event->type() == QEvent::Show && !event->spontaneous()) {
        if (auto* dialog = qobject_cast<QDialog*>(watched)) {
            fitDialog(dialog, m_window->size());
        }
    }
    return false;
}

} // namespace readerdesk::ui
