#pragma once

#include "ui/widgets/page.h"

class QTabWidget;

namespace readerdesk::ui {

/// The rows that the site received and did not act on, a browser of all its rows, and its outbox.
class ParkedPage : public Page {
    Q_OBJECT

public:
    explicit ParkedPage(Workspace& workspace);

    void refresh() override;
    /// Any argument asks for the queue.
    void open(const QString& argument) override;

private:
    template <typename Tab>
    void addReadTab(Tab* tab, const QString& title);
    void readCurrentTab();

    QTabWidget* m_tabs;
    QHash<int, std::function<void()>> m_reads; ///< By tab
    QHash<int, std::function<void()>> m_unread;
};

} // namespace readerdesk::ui
