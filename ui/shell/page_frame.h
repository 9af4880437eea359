#pragma once

#include <QScrollArea>

namespace readerdesk::ui {

class PageStack;

/// Holds the page under whatever stands above it, and scrolls them where the window is too low for the page to be used.
class PageFrame : public QScrollArea {
    Q_OBJECT

public:
    PageFrame(const QList<QWidget*>& above, PageStack* pages, QWidget* parent);
};

} // namespace readerdesk::ui
