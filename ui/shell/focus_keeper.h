#pragma once

#include <QPointer>
#include <QWidget>

namespace readerdesk::ui {

class PageStack;

/// Puts the keyboard's focus somewhere useful after a page change, after any dialog, and when the control that had it
/// goes. Content comes late, so it goes on looking for a better place until the user takes over.
class FocusKeeper : public QObject {
public:
    explicit FocusKeeper(PageStack& pages);

    /// To `preferred` while that can take it, and otherwise to the page's list, primary button or first control.
    void steer(QWidget* preferred = nullptr);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void follow(QWidget* old, QWidget* now);
    void placeSoon();
    void place();

    PageStack* m_pages;
    QPointer<QWidget> m_preferred;
    QPointer<QWidget> m_beforeDialog;
    bool m_steering = false;
    bool m_due = false;
};

} // namespace readerdesk::ui
