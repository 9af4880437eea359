#pragma once

#include "ui/settings/environments.h"
#include "ui/shell/pages.h"

#include <QMainWindow>

namespace readerdesk::ui {

class FocusKeeper;
class PageStack;
class SearchBox;
class Sidebar;
class Strip;

/// The sidebar, the search box and the strip, around one page. Its arguments must outlive it.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(Workspace& workspace, Environments& environments);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void layOut(QMenu& goMenu);
    /// Gives the Go menu.
    QMenu* buildMenus();
    void connectNavigation();
    int rowOf(const QString& pageName) const;
    void showPage(const QString& name, const QString& argument);
    void say(const QString& text);
    void refresh();
    void presentEnvironments();
    void presentStandIn();
    void presentTitle();
    void editSettings(bool ofNewEnvironment, bool thenFirstRun = false);
    void offerFirstRun();
    void beginFirstRun();
    bool lacksConfiguration() const;

    Workspace* m_workspace;
    Environments* m_environments;
    QList<PageEntry> m_entries = pageEntries();
    QMenu* m_environmentMenu;
    Sidebar* m_sidebar = nullptr;
    SearchBox* m_search = nullptr;
    Strip* m_strip = nullptr;
    PageStack* m_pages = nullptr;
    FocusKeeper* m_focus = nullptr;
    QAction* m_firstRun = nullptr;
    bool m_offeredSettings = false;
    bool m_firstRunDue = false; ///< Once the environment that was just saved has opened
};

} // namespace readerdesk::ui
