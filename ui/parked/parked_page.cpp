#include "ui/parked/parked_page.h"

#include "models/wording/pipeline/sight_text.h"
#include "ui/parked/outbox_tab.h"
#include "ui/parked/parked_queue_tab.h"
#include "ui/parked/row_browser_tab.h"
#include "ui/parked/unseen_tab.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QTabWidget>

namespace readerdesk::ui {

template <typename Tab>
void ParkedPage::addReadTab(Tab* tab, const QString& title) {
    m_reads.insert(m_tabs->addTab(tab, title), [tab] { tab->read(); });
}

ParkedPage::ParkedPage(Workspace& workspace)
    : Page(workspace), m_tabs(named(new QTabWidget, "parkedTabs", tr("Parked rows, all rows, or what was emitted"))) {
    const Vocabulary& site = workspace.session()->knownVocabulary();
    const QString queueTitle = tr("Parked, by cause");
    const QString rowsTitle =
        site.traits.log == EventLog::Unfinished ? tr("All unfinished rows") : tr("All webhook rows");
    m_tabs->setDocumentMode(true);
    if (site.traits.log == EventLog::None) {
        const QString why = joinedSentences(
            {noRowsText(site), tr("The audit finds what Stripe could not deliver, and reconciliation every reader "
                                  "whose rows differ from Stripe.")});
        m_tabs->addTab(new UnseenTab(workspace, "parkedState", tr("Parked events cannot be seen here"), why,
                                     tr("Open Audit"), "audit"),
                       queueTitle);
        m_tabs->addTab(
            new UnseenTab(workspace, "browseState", tr("There are no rows to list"), why, tr("Open Audit"), "audit"),
            rowsTitle);
    } else {
        addReadTab(new ParkedQueueTab(workspace), queueTitle);
        addReadTab(new RowBrowserTab(workspace), rowsTitle);
    }
    if (site.hasOutbox) {
        addReadTab(new OutboxTab(workspace), tr("Outbox"));
    } else {
        m_tabs->addTab(new UnseenTab(workspace, "outboxState", tr("What the site emits cannot be seen here"),
                                     noEmissionsText(site), tr("Find a reader"), "reader"),
                       tr("Emitted"));
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(pageMargin, partSpacing, pageMargin, partSpacing);
    layout->addWidget(m_tabs);
    connect(m_tabs, &QTabWidget::currentChanged, this, &ParkedPage::readCurrentTab);
}

void ParkedPage::refresh() {
    m_unread = m_reads;
    readCurrentTab();
}

void ParkedPage::open(const QString& /*argument*/) {
    m_unread.clear();
    m_tabs->setCurrentIndex(0);
    refresh();
}

void ParkedPage::readCurrentTab() {
    if (const std::function<void()> read = m_unread.take(m_tabs->currentIndex())) {
        read();
    }
}

} // namespace readerdesk::ui
