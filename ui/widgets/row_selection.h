#pragma once

#include "models/items/table_model.h"

#include <QBitArray>
#include <QItemSelectionModel>
#include <QPointer>

namespace readerdesk::ui {

/// A selection of whole rows that stays quick at any size. Qt's own holds an index for each selected row through a
/// sort, and searches all its ranges for each cell that is drawn. So the rows are kept here as bits, and the base class
/// is told only of those near the screen: ask rows(), and listen to rowsChanged().
class RowSelection : public QItemSelectionModel {
    Q_OBJECT

public:
    RowSelection(items::TableModel* model, QObject* parent);

    /// From top to bottom.
    const QList<int>& rows() const { return m_rows; }
    /// A bit for each of the model's rows in the order given, however it is sorted.
    void choose(const QBitArray& given);
    void setTopRow(int row);

    using QItemSelectionModel::select;
    void select(const QItemSelection& selection, SelectionFlags command) override;
    void reset() override;

signals:
    void rowsChanged();

private:
    void change(const QBitArray& chosen);
    void placeRows();
    void showRows();

    QPointer<items::TableModel> m_model; ///< A page may destroy it first
    QBitArray m_chosen;
    QBitArray m_beforeGesture; ///< What a drag or a shift-click builds on
    QList<int> m_rows;
    int m_topRow = 0;
};

} // namespace readerdesk::ui
