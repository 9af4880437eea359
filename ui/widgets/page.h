#pragma once

#include "ui/widgets/workspace.h"

#include <QWidget>

namespace readerdesk::ui {

/// One entry of the sidebar. The window makes it when it is first wanted, and deletes it when the environment changes.
/// List it in ui/shell/pages.cpp.
class Page : public QWidget {
    Q_OBJECT

public:
    explicit Page(Workspace& workspace, QWidget* parent = nullptr);

    /// Reads again. Called when the page is first shown, and on F5.
    virtual void refresh() = 0;
    /// Gets the argument of Workspace::showPage(), just before the page is shown. It stands in for the first refresh().
    virtual void open(const QString& /*argument*/) { refresh(); }
    /// For the window: open(), which also brings the page up to date.
    void openWith(const QString& argument);

protected:
    Workspace& workspace() const { return *m_workspace; }
    /// An action has changed the data, and the page is in view. Override it where reading again is costly, and call
    /// StatePane::showOutOfDate() instead.
    virtual void becameOutOfDate() { refresh(); }
    void showEvent(QShowEvent* event) override;

private:
    enum class Freshness { Unread, Fresh, OutOfDate };
    void catchUp();

    Workspace* m_workspace;
    Freshness m_freshness = Freshness::Unread;
};

} // namespace readerdesk::ui
