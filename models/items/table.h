#pragma once

#include "models/core/text.h"
#include "models/core/time.h"
#include "models/core/tone.h"

#include <QList>
#include <functional>
#include <numeric>

namespace readerdesk::items {

/// One column of a table of T. Give `text`, `number` or `time`; the rest is optional. Large tables are sorted and
/// exported on another thread, so these functions must depend on the row and on captured copies alone.
template <typename T>
struct Column {
    QString key;   ///< Its name in exports: "event_id"
    QString title; ///< Its heading: "Event"
    std::function<QString(const T&)> text;
    std::function<qint64(const T&)> number;     ///< Sorts the column. Without `text` it is also shown and exported
    std::function<MaybeInstant(const T&)> time; ///< Shown in the chosen zone, exported as ISO 8601 in UTC
    std::function<Tone(const T&)> tone;
    std::function<QJsonValue(const T&)> value; ///< What to export, if not what is shown
    int width = 0;                             ///< At first, in characters. 0 is a default
    /// In place of `text`, for words that hold a date. Sorted and exported in UTC.
    std::function<QString(const T&, Zone)> sentence;
};

/// Rows and columns with the rows' type erased. A copy is cheap, and any thread may read it.
struct Table {
    QList<Column<qsizetype>> columns;
    QList<qsizetype> order; ///< The rows, as arguments for the columns' functions
};

template <typename T>
Table tableOf(const QList<Column<T>>& columns, const QList<T>& rows) {
    const auto byPosition = [&rows]<typename R>(const std::function<R(const T&)>& read) {
        std::function<R(const qsizetype&)> result;
        if (read) {
            result = [rows, read](qsizetype position) { return read(rows.at(position)); };
        }
        return result;
    };
    Table table;
    for (const Column<T>& c : columns) {
        table.columns.append({c.key, c.title, byPosition(c.text), byPosition(c.number), byPosition(c.time),
                              byPosition(c.tone), byPosition(c.value), c.width});
        if (c.sentence) {
            Column<qsizetype>& made = table.columns.last();
            made.sentence = [rows, say = c.sentence](qsizetype position, Zone zone) {
                return say(rows.at(position), zone);
            };
            made.text = [say = made.sentence](qsizetype position) { return say(position, Zone::Utc); };
        }
    }
    table.order.resize(rows.size());
    std::iota(table.order.begin(), table.order.end(), 0);
    return table;
}

QString cellText(const Column<qsizetype>& column, qsizetype row, Zone zone);
QJsonValue cellValue(const Column<qsizetype>& column, qsizetype row);

/// The table's rows by one column. Equal rows keep their order.
QList<qsizetype> sortedOrder(const Table& table, int column, Qt::SortOrder direction);

} // namespace readerdesk::items
