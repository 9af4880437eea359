#include "ui/shell/page_heading.h"

#include "models/wording/overview/figures.h"
#include "ui/shell/page_stack.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QTimer>
#include <QToolButton>

namespace readerdesk::ui {
namespace {

/// That of the outermost pane in view. One inside it is read with it, or tells its own time.
MaybeInstant readingIn(const QWidget* page) {
    for (const StatePane* pane : page->findChildren<StatePane*>()) {
        if (pane->isVisibleTo(page) && pane->readAt()) {
            return pane->readAt();
        }
    }
    return std::nullopt;
}

} // namespace

PageHeading::PageHeading(Workspace& workspace, PageStack& pages, QWidget* parent)
    : QWidget(parent), m_workspace(&workspace), m_pages(&pages) {
    m_title->setObjectName("pageTitle");
    m_asOf->setObjectName("pageAsOf");
    auto* again = named(new QToolButton, "readAgain", tr("Read again"));
    again->setIcon(refreshIcon());
    again->setAutoRaise(true);
    again->setFocusPolicy(Qt::NoFocus);
    setPlainToolTip(again, tr("Read again (%1)").arg(QKeySequence(Qt::Key_F5).toString(QKeySequence::NativeText)));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(pageMargin, 12, pageMargin, 0);
    row->setSpacing(6);
    row->addWidget(m_title, 1);
    row->addWidget(m_warning);
    row->addWidget(m_asOf);
    row->addWidget(again);
    hide();

    const auto presentNow = [this] { present(fromDateTime(QDateTime::currentDateTimeUtc())); };
    auto* ageing = new QTimer(this);
    ageing->start(30s);
    connect(ageing, &QTimer::timeout, this, presentNow);
    connect(&pages, &PageStack::moved, this, presentNow);
    connect(&pages, &PageStack::readingChanged, this, presentNow, Qt::QueuedConnection);
    connect(&workspace, &Workspace::zoneChanged, this, presentNow);
    connect(again, &QToolButton::clicked, this, &PageHeading::refreshWanted);
}

void PageHeading::present(Instant now) {
    const QWidget* page = m_pages->currentWidget();
    const MaybeInstant readAt = readingIn(page);
    const bool isOld = readAt && now - *readAt >= readingShelfLife;
    m_title->setText(page->accessibleName());
    m_asOf->setText(readAt ? asOfText(*readAt, now, m_workspace->zone()) : QString());
    m_asOf->setForegroundRole(isOld ? QPalette::WindowText : QPalette::PlaceholderText);
    m_warning->setVisible(isOld);
    setVisible(page != m_pages->standIn() && page->objectName() != u"readerPage");
}

} // namespace readerdesk::ui
