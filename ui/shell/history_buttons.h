#pragma once

#include "ui/shell/history.h"

#include <QWidget>

class QMenu;

namespace readerdesk::ui {

class PageStack;

/// Back and Forward: two buttons, their entries and keys in `menu`, and a mouse's side buttons anywhere in the window.
class HistoryButtons : public QWidget {
    Q_OBJECT

public:
    HistoryButtons(PageStack& pages, QMenu& menu, QWidget* parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QAction* add(Direction direction, const QString& name, const QString& text, const QList<QKeySequence>& keys);

    PageStack* m_pages;
    QAction* m_back;
    QAction* m_forward;
};

} // namespace readerdesk::ui
