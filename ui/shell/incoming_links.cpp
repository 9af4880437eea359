#include "ui/shell/incoming_links.h"

#include "models/core/files.h"
#include "models/wording/reader/parse_link.h"

#include <QApplication>
#include <QDialog>

namespace readerdesk::ui {
namespace {

constexpr auto linkBanner = "link";

bool isAnyDialogOpen() {
    return std::ranges::any_of(QApplication::topLevelWidgets(), [](const QWidget* each) {
        return each->isVisible() && qobject_cast<const QDialog*>(each) != nullptr;
    });
}

} // namespace

IncomingLinks::IncomingLinks(QWidget& window, Workspace& workspace, const Environments& environments)
    : m_window(&window), m_workspace(&workspace), m_environments(&environments) {
    window.installEventFilter(this);
    connect(&workspace, &Workspace::pageRequested, this, [this](const QString& name, const QString& argument) {
        if (name == u"reader" && !argument.isEmpty()) {
            m_workspace->setBanner(linkBanner, {});
        }
    });
}

bool IncomingLinks::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::WindowActivate) {
        m_listener.comeFirst();
    }
    return false;
}

net::OpenOutcome IncomingLinks::take(const net::OpenRequest& request) {
    if ((!request.configPath.isEmpty() && !isSameFile(request.configPath, m_environments->path())) ||
        (!request.environment.isEmpty() && request.environment != m_environments->current())) {
        return net::OpenOutcome::NotTaken;
    }
    comeForward();
    try {
        const QString query = queryToOpen(request.text);
        if (isAnyDialogOpen()) {
            offer(query);
            return net::OpenOutcome::Offered;
        }
        if (QWidget* menu = QApplication::activePopupWidget()) {
            menu->close();
        }
        m_workspace->openReader(query);
    } catch (const Failure& failure) {
        // Whoever clicked has no terminal, and would take the reader in view for the ticket's.
        m_workspace->setBanner(linkBanner,
                               {Tone::Problem, tr("Nobody was opened. %1").arg(failure.message), tr("Dismiss"),
                                [workspace = m_workspace] { workspace->setBanner(linkBanner, {}); }});
    }
    return net::OpenOutcome::Shown;
}

void IncomingLinks::offer(const QString& query) {
    const QFontMetrics font = m_window->fontMetrics();
    m_workspace->setBanner(
        linkBanner, {Tone::Warning,
                     tr("A link asked for “%1” while a dialog was open, so the page has not changed.")
                         .arg(font.elidedText(query.simplified(), Qt::ElideRight, font.averageCharWidth() * 50)),
                     tr("&Open that reader"), [workspace = m_workspace, query] { workspace->openReader(query); }});
}

void IncomingLinks::comeForward() {
    m_window->setWindowState(m_window->windowState() & ~Qt::WindowMinimized);
    QWidget* front = QApplication::activeModalWidget() != nullptr ? QApplication::activeModalWidget() : m_window;
    m_window->raise();
    front->raise();
    front->activateWindow();
    QApplication::alert(m_window); // Where the desktop lets no window come forward by itself
}

} // namespace readerdesk::ui
