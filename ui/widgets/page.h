#pragma once

#include "ui/widgets/place.h"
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

    /// The argument with which open() would show the same again, for a page that shows one of many, as a reader.
    virtual QString subject() const { return {}; }
    /// For Back and Forward. Tabs and views are found by their object names.
    void returnTo(const QString& earlierSubject, const Place& place);
    /// Whether the keyboard starts on the primary button, and not in the first list.
    virtual bool startsOnButton() const { return false; }

signals:
    /// One of its StatePanes has come into view, or has been filled.
    void readingChanged();

protected:
    Workspace& workspace() const { return *m_workspace; }
    /// An action has changed the data, and the page is in view. Override it where reading again is costly, and call
    /// StatePane::showOutOfDate() instead.
    virtual void becameOutOfDate() { refresh(); }
    /// A page with a subject() calls it whenever it has filled its widgets, in case Back or Forward led here.
    void resumePlace();
    void showEvent(QShowEvent* event) override;

private:
    enum class Freshness { Unread, Fresh, OutOfDate };
    void catchUp();

    Workspace* m_workspace;
    Freshness m_freshness = Freshness::Unread;
    std::unique_ptr<QObject> m_return; ///< Until the user takes over
};

} // namespace readerdesk::ui
