#pragma once

#include <QWidget>

class QLabel;

namespace readerdesk::ui {

/// Who a page is about: an initial, a name and a line beneath it. It gives way where the window is narrow.
class ReaderTitle : public QWidget {
public:
    explicit ReaderTitle(QWidget* parent = nullptr);

    void set(const QString& name, const QString& about);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QLabel* m_initial;
    QLabel* m_name;
    QLabel* m_about;
};

} // namespace readerdesk::ui
