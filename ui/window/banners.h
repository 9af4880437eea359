#pragma once

#include "ui/common/desk.h"
#include "ui/common/notice.h"

namespace readerdesk::ui {

/// Shows the Desk's banners, and takes no room without any.
class Banners : public QWidget {
public:
    explicit Banners(Desk& desk, QWidget* parent);

private:
    void set(const QString& id, const Banner& banner);

    QMap<QString, Notice*> m_notices;
};

} // namespace readerdesk::ui
