#pragma once

#include <QHash>
#include <QPoint>
#include <QStringList>
#include <QVariant>

class QWidget;

namespace readerdesk::ui {

/// How the widgets in view stood, each by its object name: the tab, the current row, what was open, and the scrolling.
struct Place {
    struct Rows {
        QStringList current; ///< The row's text, after that of each row above it in the tree
        QList<QStringList> expanded;
        QVariant opened; ///< The property of that name, of a list that is no tree
    };

    QList<std::pair<QString, int>> tabs; ///< The outermost first
    QHash<QString, Rows> rows;
    QHash<QString, QPoint> scrolls;
};

Place placeIn(const QWidget* page);
/// As far as the page still has those tabs and rows.
void restorePlace(QWidget* page, const Place& place);

} // namespace readerdesk::ui
