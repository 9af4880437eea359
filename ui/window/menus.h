#pragma once

#include "ui/common/desk.h"

class QMenu;

namespace readerdesk::ui {

/// Adds the choices of appearance and of time zone, and applies those that were last made.
void fillViewMenu(QMenu* menu, Desk& desk);

/// Its dialogs belong to `window`.
void fillHelpMenu(QMenu* menu, QWidget* window, const QString& configPath);

} // namespace readerdesk::ui
