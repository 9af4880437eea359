#pragma once

#include <QObject>

class QWidget;

namespace readerdesk::ui {

/// Does for every dialog what each would otherwise have to. It fits into the window, and where that is low it scrolls
/// above its last row, the buttons. And the window's shortcuts rest while it is open, so none opens a second copy.
class DialogKeeper : public QObject {
public:
    explicit DialogKeeper(QWidget* window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* m_window;
};

} // namespace readerdesk::ui
