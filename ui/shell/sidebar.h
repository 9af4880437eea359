#pragma once

#include "ui/shell/pages.h"

#include <QListWidget>

namespace readerdesk::ui {

/// The list of pages. Its rows are those of `entries`.
class Sidebar : public QListWidget {
    Q_OBJECT

public:
    explicit Sidebar(const QList<PageEntry>& entries, QWidget* parent = nullptr);
};

/// Ctrl+1 for the first page, and so on.
QKeySequence pageShortcut(int row);

} // namespace readerdesk::ui
