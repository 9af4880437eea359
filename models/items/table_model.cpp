#include "models/items/table_model.h"

#include "models/items/roles.h"

#include <QPromise>
#include <algorithm>

namespace readerdesk::items {
namespace {

constexpr qsizetype mostRowsSortedAtOnce = 3000;

QVariant alignmentOf(const Column<qsizetype>& column) {
    return static_cast<int>(Qt::AlignVCenter | (column.number && !column.text ? Qt::AlignRight : Qt::AlignLeft));
}

} // namespace

int TableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : m_table.order.size();
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : m_table.columns.size();
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const auto& column = m_table.columns.at(index.column());
    const qsizetype row = m_table.order.at(index.row());
    switch (role) {
    case Qt::DisplayRole: return cellText(column, row, m_zone).left(400).simplified();
    case Qt::ToolTipRole: return plainToolTip(cellText(column, row, m_zone));
    case Qt::TextAlignmentRole: return alignmentOf(column);
    case toneRole: return column.tone ? QVariant::fromValue(column.tone(row)) : QVariant();
    default: return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    const auto& column = m_table.columns.at(section);
    if (role == Qt::DisplayRole) {
        return column.time && !column.text && m_zone == Zone::Utc ? tr("%1 (UTC)").arg(column.title) : column.title;
    }
    return role == Qt::TextAlignmentRole ? alignmentOf(column) : QVariant();
}

void TableModel::sort(int column, Qt::SortOrder direction) {
    m_sortColumn = column < columnCount() ? column : -1;
    m_direction = direction;
    m_sorting.reset();
    if (m_sortColumn >= 0) {
        sortAgain();
        return;
    }
    QList<qsizetype> given(m_table.order.size());
    std::iota(given.begin(), given.end(), 0);
    reorder(given);
}

bool TableModel::canFetchMore(const QModelIndex& parent) const {
    return !parent.isValid() && m_hasMore;
}

void TableModel::fetchMore(const QModelIndex& parent) {
    if (canFetchMore(parent)) {
        m_hasMore = false;
        emit moreWanted();
    }
}

void TableModel::setZone(Zone zone) {
    m_zone = zone;
    emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
    if (rowCount() > 0) {
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    }
}

void TableModel::replaceTable(const std::function<Table()>& swapRows) {
    beginResetModel();
    m_hasMore = false;
    discard(std::exchange(m_table, swapRows()));
    endResetModel();
    sortAgain();
}

void TableModel::extendTable(Table longer) {
    if (longer.order.size() == m_table.order.size()) {
        return;
    }
    beginInsertRows({}, m_table.order.size(), longer.order.size() - 1);
    std::copy(m_table.order.cbegin(), m_table.order.cend(), longer.order.begin());
    discard(std::exchange(m_table, std::move(longer)));
    endInsertRows();
    sortAgain();
}

void TableModel::sortAgain() {
    m_sorting.reset();
    if (m_sortColumn < 0) {
        return;
    }
    if (m_table.order.size() <= mostRowsSortedAtOnce) {
        reorder(sortedOrder(m_table, m_sortColumn, m_direction));
        return;
    }
    auto promise = std::make_shared<QPromise<QList<qsizetype>>>();
    m_sorting = std::make_unique<QFutureWatcher<QList<qsizetype>>>();
    connect(m_sorting.get(), &QFutureWatcherBase::finished, this, [this] { reorder(m_sorting->result()); });
    m_sorting->setFuture(promise->future());
    startWork([promise, table = m_table, column = m_sortColumn, direction = m_direction] {
        promise->start();
        promise->addResult(sortedOrder(table, column, direction));
        promise->finish();
    });
}

void TableModel::reorder(const QList<qsizetype>& order) {
    if (order == m_table.order) {
        return;
    }
    emit layoutAboutToBeChanged({}, VerticalSortHint);
    QList<int> placeOf(order.size());
    for (int place = 0; place < order.size(); ++place) {
        placeOf[order.at(place)] = place;
    }
    const QModelIndexList before = persistentIndexList();
    QModelIndexList after;
    for (const QModelIndex& held : before) {
        after.append(index(placeOf.at(m_table.order.at(held.row())), held.column()));
    }
    m_table.order = order;
    changePersistentIndexList(before, after);
    emit layoutChanged({}, VerticalSortHint);
}

} // namespace readerdesk::items
