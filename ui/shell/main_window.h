#pragma once

#include "ui/settings/environments.h"
#include "ui/shell/pages.h"

#include <QMainWindow>

namespace readerdesk::ui {

class PageStack;
class SearchBox;
class Sidebar;

/// The sidebar, the search box and the strip, around one page. Its arguments must outlive it.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(Workspace& workspace, Environments& environments);

private:
    void layOut();
    void buildMenus();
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
    PageStack* m_pages = nullptr;
    QAction* m_firstRun = nullptr;
    bool m_offeredSettings = false;
    bool m_firstRunDue = false; ///< Once the environment that was just saved has opened
};

} // namespace readerdesk::ui
