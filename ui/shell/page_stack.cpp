#include "ui/shell/page_stack.h"

namespace readerdesk::ui {

PageStack::PageStack(Workspace& workspace, QList<PageEntry> entries, QWidget* parent)
    : QStackedWidget(parent), m_workspace(&workspace), m_entries(std::move(entries)) {
    m_standIn->setObjectName("standIn");
    addWidget(m_standIn);
    connect(&workspace, &Workspace::environmentChanged, this, &PageStack::startAfresh);
    connect(&workspace, &Workspace::installationChanged, this, [this] {
        if (currentWidget() == m_standIn) {
            showPage(m_row, std::exchange(m_waitingArgument, {}));
        }
    });
}

void PageStack::showPage(int row, const QString& argument) {
    if (row < 0 || row >= m_entries.size()) {
        return;
    }
    m_row = row;
    if (!m_workspace->session()) {
        m_waitingArgument = argument;
        return;
    }
    // What a page offers depends on the site's profile. A search needs none to begin.
    if (m_entries.at(row).name != u"reader" && !m_workspace->session()->profile.ifResolved()) {
        const std::optional<Failure>& failure = m_workspace->connectionFailure();
        failure ? m_standIn->showFailure(*failure) : m_standIn->showEmpty({}, tr("Opening…"));
        m_waitingArgument = argument;
        setCurrentWidget(m_standIn);
        return;
    }
    if (!m_pages.contains(row)) {
        Page* made = m_entries.at(row).make(*m_workspace);
        made->setObjectName(m_entries.at(row).name + "Page");
        made->setAccessibleName(m_entries.at(row).title);
        m_pages.insert(row, made);
        addWidget(made);
    }
    Page* page = m_pages.value(row);
    if (!argument.isEmpty()) {
        page->openWith(argument);
    }
    setCurrentWidget(page);
}

void PageStack::refreshPage() {
    if (Page* page = m_pages.value(m_row)) {
        page->refresh();
    }
}

void PageStack::focusPage() {
    QWidget* shown = currentWidget();
    for (QWidget* next = shown->nextInFocusChain(); next != shown; next = next->nextInFocusChain()) {
        if (shown->isAncestorOf(next) && next->isVisible() && next->isEnabled() &&
            (next->focusPolicy() & Qt::TabFocus) != 0) {
            next->setFocus(Qt::TabFocusReason);
            return;
        }
    }
}

void PageStack::startAfresh() {
    setCurrentWidget(m_standIn);
    qDeleteAll(std::exchange(m_pages, {}));
    if (m_workspace->session()) {
        showPage(m_row, std::exchange(m_waitingArgument, {}));
    }
}

} // namespace readerdesk::ui
