#include "ui/widgets/page.h"

#include <QCoreApplication>
#include <QEvent>

namespace readerdesk::ui {
namespace {

/// A place that waits for the page's content. It is given up at the first key, click or turn of the wheel.
class PendingReturn : public QObject {
public:
    explicit PendingReturn(const Place& wanted) : place(wanted) { qApp->installEventFilter(this); }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        const QEvent::Type type = event->type();
        if (type == QEvent::ShortcutOverride || type == QEvent::MouseButtonPress || type == QEvent::Wheel) {
            place.reset();
            qApp->removeEventFilter(this);
        }
        return false;
    }

    std::optional<Place> place;
};

} // namespace

Page::Page(Workspace& workspace, QWidget* parent) : QWidget(parent), m_workspace(&workspace) {
    connect(&workspace, &Workspace::dataChanged, this, [this] {
        m_return.reset();
        if (m_freshness == Freshness::Fresh) {
            m_freshness = Freshness::OutOfDate;
        }
        if (isVisible()) {
            catchUp();
        }
    });
}

void Page::openWith(const QString& argument) {
    m_return.reset();
    m_freshness = Freshness::Fresh;
    open(argument);
}

void Page::returnTo(const QString& earlierSubject, const Place& place) {
    if (earlierSubject != subject()) {
        openWith(earlierSubject);
    } else {
        restorePlace(this, place);
    }
    m_return = std::make_unique<PendingReturn>(place);
}

void Page::resumePlace() {
    if (const auto* pending = dynamic_cast<PendingReturn*>(m_return.get()); pending && pending->place) {
        restorePlace(this, *pending->place);
    }
}

void Page::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    catchUp();
}

void Page::catchUp() {
    const Freshness was = std::exchange(m_freshness, Freshness::Fresh);
    if (was == Freshness::Unread) {
        refresh();
    } else if (was == Freshness::OutOfDate) {
        becameOutOfDate();
    }
}

} // namespace readerdesk::ui
