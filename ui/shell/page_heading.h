#pragma once

#include "ui/widgets/labels.h"
#include "ui/widgets/workspace.h"

namespace readerdesk::ui {

class PageStack;

/// The page's title, and as of when it is known. The Reader page has its own.
class PageHeading : public QWidget {
    Q_OBJECT

public:
    PageHeading(Workspace& workspace, PageStack& pages, QWidget* parent);

    void present(Instant now);

signals:
    void refreshWanted();

private:
    Workspace* m_workspace;
    PageStack* m_pages;
    QLabel* m_title = heading({}, 1.5);
    ToneMark* m_warning = new ToneMark(Tone::Warning, 1.0);
    QLabel* m_asOf = muted(plainLabel());
};

} // namespace readerdesk::ui
