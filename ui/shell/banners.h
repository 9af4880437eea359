#pragma once

#include "ui/widgets/notice.h"
#include "ui/widgets/workspace.h"

namespace readerdesk::ui {

/// Shows the Workspace's banners, and takes no room without any.
class Banners : public QWidget {
public:
    explicit Banners(Workspace& workspace, QWidget* parent);

private:
    void set(const QString& id, const Banner& banner);

    QMap<QString, Notice*> m_notices;
};

} // namespace readerdesk::ui
