#pragma once

#include "models/items/discard.h"
#include "models/items/table.h"

#include <QAbstractTableModel>
#include <QFutureWatcher>

namespace readerdesk::items {

/// What a view needs of a ListModel, whatever its rows are.
class TableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role = Qt::DisplayRole) const override;
    /// A large table is sorted on another thread, and changes a moment later. Column -1 is the order given.
    void sort(int column, Qt::SortOrder direction = Qt::AscendingOrder) override;
    bool canFetchMore(const QModelIndex& parent) const override;
    void fetchMore(const QModelIndex& parent) override;

    /// For paging: when a view then scrolls to the end, moreWanted() is emitted, once.
    void setHasMore(bool hasMore) { m_hasMore = hasMore; }
    void setZone(Zone zone);
    Zone zone() const { return m_zone; }
    const Table& table() const { return m_table; }

signals:
    void moreWanted();

protected:
    /// `swapRows` runs while the model is being reset.
    void replaceTable(const std::function<Table()>& swapRows);
    /// `longer` starts with the present rows.
    void extendTable(Table longer);

private:
    void sortAgain();
    void reorder(const QList<qsizetype>& order);

    Table m_table;
    Zone m_zone = Zone::Local;
    int m_sortColumn = -1;
    Qt::SortOrder m_direction = Qt::AscendingOrder;
    bool m_hasMore = false;
    std::unique_ptr<QFutureWatcher<QList<qsizetype>>> m_sorting;
};

/// A table over a list of values:
///
///     new ListModel<Run>({{.key = "at", .title = tr("When"), .time = [](const Run& run) { return run.at; }},
///                         {.key = "actor", .title = tr("Who"), .text = &Run::actor}}, this);
template <typename T>
class ListModel : public TableModel {
public:
    explicit ListModel(QList<Column<T>> columns, QObject* parent = nullptr)
        : TableModel(parent), m_columns(std::move(columns)) {
        setRows({});
    }

    void setRows(QList<T> rows) {
        replaceTable([&] {
            m_rows.swap(rows);
            return tableOf(m_columns, m_rows);
        });
        discard(std::move(rows));
    }

    void appendRows(const QList<T>& rows) {
        m_rows.append(rows);
        extendTable(tableOf(m_columns, m_rows));
    }

    /// In the order given, however the table is sorted.
    const QList<T>& rows() const { return m_rows; }
    /// By the row's place in the view.
    const T& at(int row) const { return m_rows.at(table().order.at(row)); }

    QList<T> at(const QList<int>& rows) const {
        QList<T> values;
        values.reserve(rows.size());
        for (const int row : rows) {
            values.append(at(row));
        }
        return values;
    }

private:
    QList<Column<T>> m_columns;
    QList<T> m_rows;
};

} // namespace readerdesk::items
