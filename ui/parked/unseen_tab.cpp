#include "ui/parked/unseen_tab.h"

namespace readerdesk::ui {

UnseenTab::UnseenTab(Workspace& workspace, const QString& name, const QString& title, const QString& why,
                     const QString& buttonText, const QString& page)
    : StatePane(new QWidget) {
    named(this, name, title);
    showEmpty(title, why, buttonText, Tone::Neutral);
    connect(this, &StatePane::retryRequested, this, [&workspace, page] { workspace.showPage(page); });
}

} // namespace readerdesk::ui
