#pragma once

#include "ui/common/notice.h"
#include "ui/settings/environments.h"

class QMenu;

namespace readerdesk::ui {

/// Always in view: the environment, LIVE or TEST, the login and its role.
class Strip : public QWidget {
    Q_OBJECT

public:
    Strip(Desk& desk, Environments& environments, QMenu* environmentMenu, QWidget* parent = nullptr);

private:
    void present();

    Desk* m_desk;
    Environments* m_environments;
    QLabel* m_login = muted(plainLabel());
    Card* m_badge = new Card;
    ToneMark* m_mark = new ToneMark(Tone::Neutral, 1);
    QLabel* m_mode = heading({}, 1);
    QPushButton* m_switcher = button("environment", {});
};

} // namespace readerdesk::ui
