#pragma once

#include "ui/widgets/workspace.h"

class QMenu;

namespace readerdesk::ui {

/// Adds the choices of appearance and of time zone, and applies those that were last made.
void fillViewMenu(QMenu* menu, Workspace& workspace);

/// Its dialogs belong to `window`.
void fillHelpMenu(QMenu* menu, QWidget* window, const QString& configPath);

} // namespace readerdesk::ui
