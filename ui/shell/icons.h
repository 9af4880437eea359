#pragma once

#include <QIcon>

namespace readerdesk::ui {

/// By the page's name.
QIcon pageIcon(const QString& name);
QIcon arrowIcon(bool leftward);
QIcon searchIcon();
/// The same drawing as packaging/readerdesk.svg.
QIcon applicationIcon();

} // namespace readerdesk::ui
