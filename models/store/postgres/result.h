#pragma once

#include "models/core/time.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QList>
#include <QStringList>
#include <memory>

namespace readerdesk::store {

/// All the values of one result as PostgreSQL wrote them, packed row after row.
struct Cells {
    QByteArrayList columns;
    QByteArray text;               ///< Each value and a zero byte; nothing for NULL
    QList<qsizetype> bounds = {0}; ///< Of each value in `text`
};

/// One row of a result, which it keeps alive. NULL reads as empty, zero or false. A missing column throws Failure.
class Row {
public:
    Row(std::shared_ptr<const Cells> cells, qsizetype index) : m_cells(std::move(cells)), m_index(index) {}

    bool has(const char* column) const; ///< For a column that a profile may leave out
    bool isNull(const char* column) const;
    QByteArray bytes(const char* column) const;
    QString text(const char* column) const;
    qint64 integer(const char* column) const;
    bool flag(const char* column) const;
    MaybeInstant instant(const char* column) const; ///< A time without a zone is UTC
    QJsonObject object(const char* column) const;
    QJsonArray array(const char* column) const;
    QStringList texts(const char* column) const; ///< From a JSON array

private:
    QByteArrayView cell(const char* column) const;

    std::shared_ptr<const Cells> m_cells;
    qsizetype m_index;
};

using Rows = QList<Row>;

template <typename Convert>
auto mapRows(const Rows& rows, Convert convert) {
    QList<decltype(convert(rows.first()))> values;
    values.reserve(rows.size());
    for (const Row& row : rows) {
        values.append(convert(row));
    }
    return values;
}

} // namespace readerdesk::store
