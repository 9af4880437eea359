#pragma once

#include "ui/widgets/page.h"

namespace readerdesk::ui {

struct PageEntry {
    QString name; ///< For Workspace::showPage(), and the page's object name with "Page" added
    QString title;
    std::function<Page*(Workspace&)> make;
};

/// In the sidebar's order.
QList<PageEntry> pageEntries();

} // namespace readerdesk::ui
