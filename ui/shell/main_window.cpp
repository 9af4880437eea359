#include "ui/shell/main_window.h"

#include "ui/first_run/first_run_dialog.h"
#include "ui/reconciliation/alert_watch.h"
#include "ui/settings/settings_dialog.h"
#include "ui/shell/banners.h"
#include "ui/shell/dialog_keeper.h"
#include "ui/shell/focus_keeper.h"
#include "ui/shell/history_buttons.h"
#include "ui/shell/icons.h"
#include "ui/shell/limitations.h"
#include "ui/shell/menus.h"
#include "ui/shell/page_frame.h"
#include "ui/shell/page_heading.h"
#include "ui/shell/page_stack.h"
#include "ui/shell/search_box.h"
#include "ui/shell/sidebar.h"
#include "ui/shell/strip.h"
#include "ui/widgets/remembered.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QPainter>
#include <QScreen>
#include <QStatusBar>

namespace readerdesk::ui {
namespace {

/// A line between two parts of the window.
class WindowDivider : public QWidget {
public:
    explicit WindowDivider(Qt::Orientation orientation) {
        orientation == Qt::Horizontal ? setFixedHeight(1) : setFixedWidth(1);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override { QPainter(this).fillRect(rect(), lineColor(palette())); }
};

} // namespace

MainWindow::MainWindow(Workspace& workspace, Environments& environments)
    : m_workspace(&workspace), m_environments(&environments), m_environmentMenu(new QMenu(tr("&Environment"), this)) {
    setObjectName("window");
    setWindowIcon(applicationIcon());
    layOut(*buildMenus());
    connectNavigation();
    // Of the narrow layout. The wide one's own minimum would keep the window from snapping to half a screen.
    setMinimumWidth(fontMetrics().height() * 36);
    new DialogKeeper(this);
    new AlertWatch(workspace, this);
    resize(QSize(1280, 720).boundedTo(screen()->availableSize() - QSize(0, 32))); // Less a title bar
    rememberGeometry(this, "window");

    connect(&workspace, &Workspace::said, this, &MainWindow::say);
    connect(&workspace, &Workspace::environmentChanged, statusBar(), &QStatusBar::clearMessage);
    connect(m_pages, &PageStack::currentChanged, statusBar(), &QStatusBar::clearMessage);
    connect(&workspace, &Workspace::installationChanged, this, &MainWindow::presentTitle);
    connect(&workspace, &Workspace::installationChanged, this, &MainWindow::offerFirstRun);
    connect(&environments, &Environments::changed, this, &MainWindow::presentEnvironments);
    connect(m_pages->standIn(), &StatePane::retryRequested, this,
            [this] { lacksConfiguration() ? editSettings(false) : refresh(); });
    presentEnvironments();
    m_search->setFocus();
}

void MainWindow::connectNavigation() {
    connect(m_workspace, &Workspace::pageRequested, this, &MainWindow::showPage);
    connect(m_sidebar, &Sidebar::currentRowChanged, this, [this](int row) { m_pages->showPage(row); });
    for (const auto chosen : {&Sidebar::activated, &Sidebar::clicked}) {
        connect(m_sidebar, chosen, this, [this] { m_focus->steer(); });
    }
    connect(m_pages, &PageStack::moved, this, [this] {
        const QSignalBlocker quiet(m_sidebar);
        m_sidebar->setCurrentRow(m_pages->row());
    });
    connect(m_pages, &PageStack::returned, this, [this] {
        m_search->clear(); // It would seem to name the reader in view
        m_focus->steer();
    });
    connect(m_workspace, &Workspace::installationChanged, this, [this] {
        if (m_workspace->installation() && m_workspace->installation()->role == Role::Engineer) {
            m_pages->startOn(rowOf("overview"));
        }
    });
}

int MainWindow::rowOf(const QString& pageName) const {
    return static_cast<int>(std::ranges::find(m_entries, pageName, &PageEntry::name) - m_entries.begin());
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
    // Outside a dialog, Qt gives a button only the space bar.
    auto* focused = qobject_cast<QAbstractButton*>(focusWidget());
    if (focused != nullptr && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        if (!event->isAutoRepeat()) {
            focused->click();
        }
        return;
    }
    QMainWindow::keyPressEvent(event);
}

void MainWindow::resizeEvent(QResizeEvent* event) {
    const bool narrow = width() < fontMetrics().height() * 70;
    m_sidebar->setFolded(narrow);
    m_strip->setNarrow(narrow);
    QMainWindow::resizeEvent(event);
}

void MainWindow::layOut(QMenu& goMenu) {
    auto* central = new QWidget(this);
    setCentralWidget(central);
    // Tab goes through the controls in the order in which they are made: from the search box straight to the page.
    m_strip = new Strip(*m_workspace, *m_environments, m_environmentMenu, central);
    m_sidebar = new Sidebar(*m_workspace, m_entries, central);
    statusBar()->setSizeGripEnabled(false);
    m_search = new SearchBox(*m_workspace, central);
    auto* limitations = new Limitations(*m_workspace, central);
    auto* banners = new Banners(*m_workspace, central);
    m_pages = new PageStack(*m_workspace, m_entries, central);
    m_focus = new FocusKeeper(*m_pages);
    auto* title = new PageHeading(*m_workspace, *m_pages, central);
    connect(title, &PageHeading::refreshWanted, this, &MainWindow::refresh);

    auto* top = new QHBoxLayout;
    top->setContentsMargins(partSpacing, 8, pageMargin, 8);
    top->setSpacing(partSpacing);
    top->addWidget(new HistoryButtons(*m_pages, goMenu, central));
    top->addWidget(m_search, 1);
    top->addWidget(m_strip);

    auto* right = new QVBoxLayout;
    right->addLayout(top);
    right->addWidget(new WindowDivider(Qt::Horizontal));
    right->addWidget(new PageFrame({limitations, banners, title}, m_pages, central), 1);

    auto* columns = new QHBoxLayout;
    columns->addWidget(m_sidebar);
    columns->addWidget(new WindowDivider(Qt::Vertical));
    columns->addLayout(right, 1);

    auto* whole = new QVBoxLayout(central);
    whole->setContentsMargins({});
    whole->setSpacing(0);
    whole->addLayout(columns, 1);
    whole->addWidget(new WindowDivider(Qt::Horizontal));
}

QMenu* MainWindow::buildMenus() {
    QMenu* file = menuBar()->addMenu(tr("&File"));
    file->addMenu(m_environmentMenu);
    QAction* settings = file->addAction(tr("&Settings…"), QKeySequence(Qt::CTRL | Qt::Key_Comma), this,
                                        [this] { editSettings(false); });
    settings->setObjectName("settings");
    settings->setMenuRole(QAction::PreferencesRole);
    m_firstRun = file->addAction(tr("Site and &access…"), this, &MainWindow::beginFirstRun);
    m_firstRun->setObjectName("siteAndAccess");
    m_firstRun->setEnabled(false);
    file->addSeparator();
    file->addAction(tr("&Quit"), QKeySequence(Qt::CTRL | Qt::Key_Q), this, &QWidget::close);

    QMenu* go = menuBar()->addMenu(tr("&Go"));
    go->addAction(tr("&Find a reader"), QKeySequence(Qt::CTRL | Qt::Key_K), this, [this] { m_search->begin(); });
    go->addAction(tr("&Into the page"), QKeySequence(Qt::Key_F6), this, [this] { m_focus->steer(); });
    go->addSeparator();
    for (int row = 0; row < m_entries.size(); ++row) {
        go->addAction(m_entries.at(row).title, pageShortcut(row), this,
                      [this, row] { m_workspace->showPage(m_entries.at(row).name); });
    }

    QMenu* view = menuBar()->addMenu(tr("&View"));
    view->addAction(tr("&Refresh"), QKeySequence(Qt::Key_F5), this, &MainWindow::refresh);
    view->addSeparator();
    fillViewMenu(view, *m_workspace);
    fillHelpMenu(menuBar()->addMenu(tr("&Help")), this, m_environments->path());
    return go;
}

void MainWindow::say(const QString& text) {
    statusBar()->showMessage(text, 8000);
    // "Copied" is true only while the clipboard holds that. Its changed() also comes late for our own copy, on Wayland.
    if (const QMimeData* copied = QGuiApplication::clipboard()->mimeData()) {
        connect(copied, &QObject::destroyed, statusBar(), &QStatusBar::clearMessage, Qt::UniqueConnection);
    }
}

void MainWindow::showPage(const QString& name, const QString& argument) {
    statusBar()->clearMessage();
    if (m_workspace->connectionFailure()) {
        m_workspace->readInstallation();
    }
    // After a search the box keeps the focus, ready for the next ticket. Tab leads into the page.
    const bool searched = m_search->hasFocus() && !argument.isEmpty() && argument == m_search->text().trimmed();
    m_pages->showPage(rowOf(name), argument);
    if (!searched) {
        m_focus->steer();
    }
}

void MainWindow::refresh() {
    statusBar()->clearMessage();
    if (m_workspace->session()) {
        m_workspace->readInstallation();
        m_pages->refreshPage();
    } else {
        m_environments->open(m_environments->current());
    }
}

void MainWindow::presentEnvironments() {
    // One of these actions may be running, so they go later.
    for (QAction* action : m_environmentMenu->actions()) {
        m_environmentMenu->removeAction(action);
        action->setObjectName({});
        action->deleteLater();
    }
    for (const QString& name : m_environments->names()) {
        QAction* action = m_environmentMenu->addAction(withoutMnemonics(environmentTitle(name)), this,
                                                       [this, name] { m_environments->open(name); });
        action->setObjectName("environment-" + name);
        action->setCheckable(true);
        action->setChecked(name == m_environments->current());
    }
    m_environmentMenu->addSeparator();
    m_environmentMenu->addAction(tr("&New environment…"), this, [this] { editSettings(true); })
        ->setObjectName("newEnvironment");
    m_environmentMenu->addAction(tr("&Settings…"), this, [this] { editSettings(false); });
    presentTitle();
    presentStandIn();
}

void MainWindow::presentStandIn() {
    StatePane* pane = m_pages->standIn();
    if (lacksConfiguration()) {
        pane->showEmpty(tr("Welcome to Readerdesk"),
                        tr("Connect it to the site's database and to Stripe. A login that can only read is enough to "
                           "begin with, and nothing is installed."),
                        tr("Connect…"));
        if (!std::exchange(m_offeredSettings, true)) {
            editSettings(false);
        }
    } else if (const auto& failure = m_environments->failure()) {
        pane->showEmpty(tr("The settings need attention"), failure->message, tr("Read them again"), Tone::Problem);
    } else {
        pane->showEmpty({}, tr("Opening…"));
    }
}

void MainWindow::presentTitle() {
    QStringList parts{tr("Readerdesk")};
    if (!m_environments->current().isEmpty()) {
        parts.prepend(m_environments->current());
    }
    if (m_workspace->isLive()) {
        parts.prepend(tr("LIVE"));
    }
    setWindowTitle(parts.join(" – "));
}

void MainWindow::editSettings(bool ofNewEnvironment, bool thenFirstRun) {
    m_workspace->setBanner("settings", {});
    try {
        const ConfigFile file = ConfigFile::read(m_environments->path());
        const bool exists = !ofNewEnvironment && file.environments().contains(m_environments->current());
        auto* dialog = new SettingsDialog(*m_workspace, *m_environments, file,
                                          exists ? std::optional(m_environments->current()) : std::nullopt, this);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        connect(dialog, &QDialog::accepted, this, [this, due = thenFirstRun || !exists] { m_firstRunDue = due; });
        dialog->open();
    } catch (const Failure& failure) {
        m_workspace->setBanner("settings",
                               {Tone::Problem, tr("Mend the file first. %1").arg(failure.message), tr("Dismiss"),
                                [workspace = m_workspace] { workspace->setBanner("settings", {}); }});
    }
}

void MainWindow::offerFirstRun() {
    const bool connected = m_workspace->session() != nullptr;
    m_firstRun->setEnabled(connected);
    const auto& failure = m_workspace->connectionFailure();
    const bool lacksProfile = failure && failure->code == FailureCode::NoProfile;
    m_workspace->setBanner(
        "profile",
        {Tone::Warning, lacksProfile ? tr("Readerdesk does not know yet which tables say who has access.") : QString(),
         tr("Find them…"), [action = m_firstRun] { action->trigger(); }});
    if (connected && std::exchange(m_firstRunDue, false)) {
        beginFirstRun();
    }
}

void MainWindow::beginFirstRun() {
    auto* dialog = new FirstRunDialog(*m_workspace, *m_environments, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &FirstRunDialog::connectionRequested, this, [this] { editSettings(false, true); });
    dialog->open();
}

bool MainWindow::lacksConfiguration() const {
    const auto& failure = m_environments->failure();
    return failure && failure->code == FailureCode::NotConfigured && m_environments->names().isEmpty();
}

} // namespace readerdesk::ui
