#include "ui/parked/parked_page.h"

#include "ui/parked/outbox_tab.h"
#include "ui/parked/parked_queue_tab.h"
#include "ui/parked/row_browser_tab.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QTabWidget>

namespace readerdesk::ui {

ParkedPage::ParkedPage(Workspace& workspace)
    : Page(workspace), m_tabs(named(new QTabWidget, "parkedTabs", tr("Parked rows, all rows, or the outbox"))),
      m_queue(new ParkedQueueTab(workspace)), m_browser(new RowBrowserTab(workspace)),
      m_outbox(new OutboxTab(workspace)) {
    m_tabs->setDocumentMode(true);
    m_tabs->addTab(m_queue, tr("Parked, by cause"));
    m_tabs->addTab(m_browser, tr("All webhook rows"));
    m_tabs->addTab(m_outbox, tr("Outbox"));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(pageMargin, partSpacing, pageMargin, partSpacing);
    layout->addWidget(m_tabs);
    connect(m_tabs, &QTabWidget::currentChanged, this, &ParkedPage::readCurrentTab);
}

void ParkedPage::refresh() {
    m_readTabs.clear();
    readCurrentTab();
}

void ParkedPage::readCurrentTab() {
    if (m_readTabs.contains(m_tabs->currentIndex())) {
        return;
    }
    m_readTabs.insert(m_tabs->currentIndex());
    if (m_tabs->currentWidget() == m_queue) {
        m_queue->read();
    } else if (m_tabs->currentWidget() == m_browser) {
        m_browser->read();
    } else {
        m_outbox->read();
    }
}

} // namespace readerdesk::ui
