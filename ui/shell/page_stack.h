#pragma once

#include "ui/shell/pages.h"
#include "ui/widgets/state_pane.h"

#include <QStackedWidget>

namespace readerdesk::ui {

/// Holds the pages of the environment in use. Each is made when it is first wanted.
class PageStack : public QStackedWidget {
    Q_OBJECT

public:
    PageStack(Workspace& workspace, QList<PageEntry> entries, QWidget* parent = nullptr);

    /// By its place among the entries. The wish is kept until there is a session, and it knows the site.
    void showPage(int row, const QString& argument = {});
    void refreshPage();
    /// Moves the keyboard's focus to the first control of what is shown.
    void focusPage();
    /// What stands in for the pages until then.
    StatePane* standIn() const { return m_standIn; }

private:
    void startAfresh();

    Workspace* m_workspace;
    QList<PageEntry> m_entries;
    QMap<int, Page*> m_pages;
    StatePane* m_standIn = new StatePane(new QWidget);
    int m_row = 0;
    QString m_waitingArgument;
};

} // namespace readerdesk::ui
