#include "ui/widgets/place.h"

#include <QCoreApplication>
#include <QScrollBar>
#include <QTabWidget>
#include <QTreeView>

namespace readerdesk::ui {
namespace {

template <typename Kind>
QList<Kind*> namedInView(const QWidget* page) {
    QList<Kind*> found = page->findChildren<Kind*>();
    found.removeIf([page](const Kind* each) { return each->objectName().isEmpty() || !each->isVisibleTo(page); });
    return found;
}

QString wholeRowText(const QModelIndex& index) {
    QString text;
    for (int column = 0; column < index.model()->columnCount(index.parent()); ++column) {
        text += index.siblingAtColumn(column).data().toString() + u'\n';
    }
    return text;
}

QStringList pathOfRow(const QModelIndex& index) {
    return index.isValid() ? pathOfRow(index.parent()) << wholeRowText(index) : QStringList();
}

QModelIndex rowAtPath(const QAbstractItemModel& model, const QStringList& path) {
    constexpr int mostRowsSearched = 2000;
    QModelIndex found;
    for (const QString& text : path) {
        const int rows = std::min(model.rowCount(found), mostRowsSearched);
        int row = 0;
        while (row < rows && wholeRowText(model.index(row, 0, found)) != text) {
            ++row;
        }
        if (row == rows) {
            return {};
        }
        found = model.index(row, 0, found);
    }
    return found;
}

Place::Rows rowsOfView(const QAbstractItemView* view) {
    Place::Rows rows{.current = pathOfRow(view->currentIndex()), .opened = view->property("opened")};
    if (const auto* tree = qobject_cast<const QTreeView*>(view)) {
        for (int row = 0; row < tree->model()->rowCount(); ++row) {
            if (const QModelIndex index = tree->model()->index(row, 0); tree->isExpanded(index)) {
                rows.expanded.append(pathOfRow(index));
            }
        }
    }
    return rows;
}

void restoreRows(QAbstractItemView* view, const Place::Rows& rows) {
    if (rows.opened.isValid()) {
        view->setProperty("opened", rows.opened);
    }
    if (auto* tree = qobject_cast<QTreeView*>(view)) {
        for (int row = 0; row < tree->model()->rowCount(); ++row) {
            const QModelIndex index = tree->model()->index(row, 0);
            tree->setExpanded(index, rows.expanded.contains(pathOfRow(index)));
        }
    }
    // A selection of several rows that is still there stays whole.
    if (pathOfRow(view->currentIndex()) == rows.current) {
        return;
    }
    if (const QModelIndex index = rowAtPath(*view->model(), rows.current); index.isValid()) {
        view->selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    }
}

} // namespace

Place placeIn(const QWidget* page) {
    Place place;
    for (const QTabWidget* tabs : namedInView<QTabWidget>(page)) {
        place.tabs.append({tabs->objectName(), tabs->currentIndex()});
    }
    for (const QAbstractScrollArea* area : namedInView<QAbstractScrollArea>(page)) {
        place.scrolls.insert(area->objectName(),
                             {area->horizontalScrollBar()->value(), area->verticalScrollBar()->value()});
        if (const auto* view = qobject_cast<const QAbstractItemView*>(area); view && view->model()) {
            place.rows.insert(view->objectName(), rowsOfView(view));
        }
    }
    return place;
}

void restorePlace(QWidget* page, const Place& place) {
    const auto restoreTabs = [&] {
        for (const auto& [name, index] : place.tabs) {
            if (auto* tabs = page->findChild<QTabWidget*>(name); tabs && tabs->isTabEnabled(index)) {
                tabs->setCurrentIndex(index);
            }
        }
    };
    restoreTabs();
    for (QAbstractItemView* view : namedInView<QAbstractItemView>(page)) {
        if (view->model() && place.rows.contains(view->objectName())) {
            restoreRows(view, place.rows.value(view->objectName()));
            view->doItemsLayout();
        }
    }
    restoreTabs(); // Those of a row's details follow the row
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    for (QAbstractScrollArea* area : namedInView<QAbstractScrollArea>(page)) {
        if (const auto scroll = place.scrolls.find(area->objectName()); scroll != place.scrolls.end()) {
            area->horizontalScrollBar()->setValue(scroll->x());
            area->verticalScrollBar()->setValue(scroll->y());
        }
    }
}

} // namespace readerdesk::ui
