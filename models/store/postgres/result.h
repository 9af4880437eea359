#pragma once

#include "models/core/time.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QList>
#include <QStringList>
#include <memory>

struct pg_result;

namespace readerdesk::store {

/// One row of a result, which it keeps alive. NULL reads as empty, zero or false. A missing column throws Failure.
class Row {
public:
    Row(std::shared_ptr<pg_result> result, int index) : m_result(std::move(result)), m_index(index) {}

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
    int position(const char* column) const;

    std::shared_ptr<pg_result> m_result;
    int m_index;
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
