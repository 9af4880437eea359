#pragma once

#include "models/domain/source/site_tables.h"

#include <QHash>
#include <QMap>

namespace readerdesk {

/// One column of one table. It points into the list of tables, which must outlive it.
struct Place {
    const SiteTable* table = nullptr;
    const SiteColumn* column = nullptr;

    explicit operator bool() const { return column != nullptr; }
    bool operator==(const Place&) const = default;
};

/// The commonest values among a column's first rows, each with its count. Nulls are left out.
using ValueCounts = QMap<QString, qint64>;

/// By column. One that was not sampled has no values, as in an empty table.
using Sample = QHash<const SiteColumn*, ValueCounts>;

/// The columns whose values would help the guesses, table by table, the likeliest tables first. There is a limit to
/// both, and nothing that looks like a secret is among them.
QList<QList<Place>> worthSampling(const QList<SiteTable>& tables);

} // namespace readerdesk
