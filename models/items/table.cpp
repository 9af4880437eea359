#include "models/items/table.h"

#include "models/wording/times.h"

#include <QLocale>
#include <algorithm>

namespace readerdesk::items {
namespace {

template <typename ReadKey>
QList<qsizetype> orderByKey(const QList<qsizetype>& rows, Qt::SortOrder direction, const ReadKey& readKey) {
    std::vector<std::pair<decltype(readKey(0)), qsizetype>> keyed;
    keyed.reserve(rows.size());
    for (const qsizetype row : rows) {
        keyed.emplace_back(readKey(row), row);
    }
    std::stable_sort(keyed.begin(), keyed.end(), [direction](const auto& left, const auto& right) {
        return direction == Qt::AscendingOrder ? left.first < right.first : right.first < left.first;
    });
    QList<qsizetype> order;
    order.reserve(rows.size());
    for (const auto& entry : keyed) {
        order.append(entry.second);
    }
    return order;
}

} // namespace

QString cellText(const Column<qsizetype>& column, qsizetype row, Zone zone) {
    if (column.sentence) {
        return column.sentence(row, zone);
    }
    if (column.text) {
        return column.text(row);
    }
    if (column.number) {
        return QLocale().toString(column.number(row));
    }
    const MaybeInstant time = column.time(row);
    return time ? momentText(*time, zone) : QString();
}

QJsonValue cellValue(const Column<qsizetype>& column, qsizetype row) {
    if (column.value) {
        return column.value(row);
    }
    if (column.time) {
        return isoJson(column.time(row));
    }
    return column.text ? QJsonValue(column.text(row)) : QJsonValue(column.number(row));
}

QList<qsizetype> sortedOrder(const Table& table, int column, Qt::SortOrder direction) {
    const Column<qsizetype>& by = table.columns.at(column);
    if (by.number) {
        return orderByKey(table.order, direction, by.number);
    }
    if (by.time) {
        return orderByKey(table.order, direction, by.time);
    }
    return orderByKey(table.order, direction, [&by](qsizetype row) { return by.text(row).toCaseFolded(); });
}

} // namespace readerdesk::items
