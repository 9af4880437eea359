#pragma once

#include "ui/widgets/workspace.h"

namespace readerdesk::ui {

/// Runs `write` in the background, unless `path` is a file that no export may replace. It then says `done`, or shows
/// why not in a banner, even if the page has gone or another export has begun. `write` captures copies only.
void exportInBackground(Workspace& workspace, const QString& path, std::function<void()> write, const QString& done);

} // namespace readerdesk::ui
