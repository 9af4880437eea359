#pragma once

#include "ui/widgets/state_pane.h"
#include "ui/widgets/workspace.h"

namespace readerdesk::ui {

/// Stands in for a tab that the site's tables cannot fill: why, and a way to the page that comes nearest.
class UnseenTab : public StatePane {
    Q_OBJECT

public:
    UnseenTab(Workspace& workspace, const QString& name, const QString& title, const QString& why,
              const QString& buttonText, const QString& page);
};

} // namespace readerdesk::ui
