#pragma once

#include "ui/shell/pages.h"

#include <QListWidget>

namespace readerdesk::ui {

/// The list of pages, each with the count of what waits there. Its rows are those of `entries`.
class Sidebar : public QListWidget {
    Q_OBJECT

public:
    Sidebar(Workspace& workspace, const QList<PageEntry>& entries, QWidget* parent = nullptr);

    /// Folded, it shows icons alone.
    void setFolded(bool folded);

private:
    void presentCounts();

    Workspace* m_workspace;
    QList<PageEntry> m_entries;
};

/// Ctrl+1 for the first page, and so on.
QKeySequence pageShortcut(int row);

} // namespace readerdesk::ui
