#include "ui/widgets/page.h"

namespace readerdesk::ui {

Page::Page(Workspace& workspace, QWidget* parent) : QWidget(parent), m_workspace(&workspace) {
    connect(&workspace, &Workspace::dataChanged, this, [this] {
        if (m_freshness == Freshness::Fresh) {
            m_freshness = Freshness::OutOfDate;
        }
        if (isVisible()) {
            catchUp();
        }
    });
}

void Page::openWith(const QString& argument) {
    m_freshness = Freshness::Fresh;
    open(argument);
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
