#pragma once

#include "ui/settings/environments.h"
#include "ui/widgets/notice.h"

class QMenu;

namespace readerdesk::ui {

/// Always in view: the site, the environment, LIVE or TEST, the login and its role.
class Strip : public QWidget {
    Q_OBJECT

public:
    Strip(Workspace& workspace, Environments& environments, QMenu* environmentMenu, QWidget* parent = nullptr);

    /// Narrow, it leaves the site's name out, and shortens the others.
    void setNarrow(bool narrow);

private:
    void present();

    Workspace* m_workspace;
    Environments* m_environments;
    bool m_narrow = false;
    QLabel* m_site = plainLabel();
    QLabel* m_login = muted(plainLabel());
    Card* m_badge = new Card;
    ToneMark* m_mark = new ToneMark(Tone::Neutral, 1);
    QLabel* m_mode = heading({}, 1);
    QPushButton* m_switcher = button("environment", {});
};

} // namespace readerdesk::ui
