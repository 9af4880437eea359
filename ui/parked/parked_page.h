#pragma once

#include "ui/widgets/page.h"

class QTabWidget;

namespace readerdesk::ui {

class OutboxTab;
class ParkedQueueTab;
class RowBrowserTab;

/// The rows that the site received and did not act on, a browser of all its rows, and its outbox.
class ParkedPage : public Page {
    Q_OBJECT

public:
    explicit ParkedPage(Workspace& workspace);

    void refresh() override;

private:
    void readCurrentTab();

    QTabWidget* m_tabs;
    ParkedQueueTab* m_queue;
    RowBrowserTab* m_browser;
    OutboxTab* m_outbox;
    QSet<int> m_readTabs;
};

} // namespace readerdesk::ui
