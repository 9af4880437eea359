#pragma once

#include "models/domain/draft/clues.h"

// How tables point to one another: by foreign keys, or where there are none by names such as user_id.
namespace readerdesk {

struct TableLink {
    Place from;
    Place to;
    bool declared = false; ///< It is a foreign key

    explicit operator bool() const { return bool(from); }
    Guess guess() const { return {from, declared ? Ground::Key : Ground::Name, 1, {}}; }
};

/// Its primary key, if that is one column, or else a column named id.
Place keyOf(const SiteTable& table);

/// To other tables, the likeliest owner first: user_id before created_by.
QList<TableLink> linksFrom(const SiteTable& table, const QList<SiteTable>& tables);

/// The first of linksFrom() that leads to `target`, or an empty link.
TableLink linkBetween(const SiteTable& table, const SiteTable& target, const QList<SiteTable>& tables);

} // namespace readerdesk
