#pragma once

#include "ui/common/page.h"

namespace readerdesk::ui {

struct PageEntry {
    QString name; ///< For Desk::showPage(), and the page's object name with "Page" added
    QString title;
    std::function<Page*(Desk&)> make;
};

/// In the sidebar's order.
QList<PageEntry> pageEntries();

} // namespace readerdesk::ui
