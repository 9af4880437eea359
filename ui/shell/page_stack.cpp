#include "ui/shell/page_stack.h"

namespace readerdesk::ui {

PageStack::PageStack(Workspace& workspace, QList<PageEntry> entries, QWidget* parent)
    : QStackedWidget(parent), m_workspace(&workspace), m_entries(std::move(entries)) {
    m_standIn->setObjectName("standIn");
    addWidget(m_standIn);
    connect(this, &PageStack::currentChanged, this, &PageStack::moved);
    connect(&workspace, &Workspace::environmentChanged, this, &PageStack::startAfresh);
    connect(&workspace, &Workspace::installationChanged, this, [this] {
        if (currentWidget() == m_standIn) {
            present(std::exchange(m_waitingArgument, {}));
        }
    });
}

void PageStack::showPage(int row, const QString& argument) {
    if (row < 0 || row >= m_entries.size()) {
        return;
    }
    if (const std::optional<Visit> left = visit(); left && (row != m_row || !argument.isEmpty())) {
        m_history.leave(*left);
    }
    m_row = row;
    m_asked = true;
    present(argument);
    emit moved();
}

void PageStack::startOn(int row) {
    if (!std::exchange(m_asked, true)) {
        m_row = row;
        present({});
        emit moved();
    }
}

std::optional<Visit> PageStack::visit() const {
    const auto* page = qobject_cast<Page*>(currentWidget());
    return page == nullptr ? std::nullopt : std::optional(Visit{m_row, page->subject(), placeIn(page)});
}

void PageStack::go(Direction direction) {
    const std::optional<Visit> left = visit();
    if (const std::optional<Visit> wanted = left ? m_history.step(direction, *left) : std::nullopt) {
        m_row = wanted->row;
        m_pages.value(m_row)->returnTo(wanted->subject, wanted->place);
        present({});
        emit returned();
    }
    emit moved();
}

void PageStack::present(const QString& argument) {
    const int row = m_row;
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
        connect(made, &Page::readingChanged, this, &PageStack::readingChanged);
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

void PageStack::startAfresh() {
    m_history = {};
    setCurrentWidget(m_standIn);
    qDeleteAll(std::exchange(m_pages, {}));
    if (m_workspace->session()) {
        present(std::exchange(m_waitingArgument, {}));
    }
}

} // namespace readerdesk::ui
