#pragma once

#include "ui/shell/history.h"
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
    int row() const { return m_row; }
    const History& history() const { return m_history; }
    void go(Direction direction);
    /// Shows this page, unless another has been asked for already.
    void startOn(int row);
    /// What stands in for the pages until then.
    StatePane* standIn() const { return m_standIn; }

signals:
    /// Another page or another reader is in view.
    void moved();
    /// By Back or Forward.
    void returned();
    void readingChanged();

private:
    void present(const QString& argument);
    std::optional<Visit> visit() const;
    void startAfresh();

    Workspace* m_workspace;
    QList<PageEntry> m_entries;
    QMap<int, Page*> m_pages;
    StatePane* m_standIn = new StatePane(new QWidget);
    int m_row = 0;
    bool m_asked = false;
    QString m_waitingArgument;
    History m_history;
};

} // namespace readerdesk::ui
