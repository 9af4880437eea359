#include "models/domain/draft/links.h"

namespace readerdesk {
namespace {

bool comparable(const SiteColumn& one, const SiteColumn& other) {
    return kindOf(one) == kindOf(other) && kindOf(one) != ValueKind::Other;
}

TableLink declaredLink(const Place& from, const QList<SiteTable>& tables) {
    for (const SiteTable& table : tables) {
        if (table.sqlName == from.column->references) {
            const SiteColumn* column = table.column(from.column->referencedColumn);
            return column != nullptr && column->readable ? TableLink{from, {&table, column}, true} : TableLink();
        }
    }
    return {};
}

/// user_id leads to users, and to app_users if there is no such table. A table of the same schema comes first.
TableLink namedLink(const Place& from, const QList<SiteTable>& tables) {
    const NameWords name(from.column->name);
    if (name.words().size() < 2 || !name.endsWith("id|uuid|fk") || name.has("stripe")) {
        return {};
    }
    QStringList noun = name.words().first(name.words().size() - 1);
    noun.replaceInStrings("organization", "org").replaceInStrings("owner", "user");
    TableLink best;
    int bestWeight = 0;
    for (const SiteTable& table : tables) {
        const QStringList words = QStringList(NameWords(table.name).words()).replaceInStrings("organization", "org");
        const Place key = keyOf(table);
        if (&table == from.table || words.isEmpty() || words.last() != noun.last() || !key ||
            !comparable(*key.column, *from.column)) {
            continue;
        }
        const int weight = (words == noun ? 4 : 1) + (table.schema == from.table->schema ? 1 : 0);
        if (weight > bestWeight) {
            best = {from, key, false};
            bestWeight = weight;
        }
    }
    return best;
}

int likelihoodAsOwner(const TableLink& link) {
    const NameWords name(link.from.column->name);
    if (name.has("by|creator|author|referrer|inviter|manager|admin|agent")) {
        return 0;
    }
    // A row that names both a team and a user is the team's.
    const TableNature nature = natureOf(*link.to.table);
    return (nature == TableNature::Teams    ? 4
            : nature == TableNature::People ? 3
                                            : 1) +
           (link.from.column->notNull ? 2 : 0);
}

} // namespace

Place keyOf(const SiteTable& table) {
    const auto key = std::ranges::find_if(table.columns, [&](const SiteColumn& column) {
        return table.primaryKey.size() == 1 ? column.name == table.primaryKey.first() : column.name.toLower() == u"id";
    });
    return key != table.columns.end() && key->readable ? Place{&table, &*key} : Place();
}

QList<TableLink> linksFrom(const SiteTable& table, const QList<SiteTable>& tables) {
    QList<TableLink> links;
    for (const SiteColumn& column : table.columns) {
        const Place from{&table, &column};
        const TableLink link = column.references.isEmpty() ? namedLink(from, tables) : declaredLink(from, tables);
        if (link && column.readable && link.to.table != &table && natureOf(*link.to.table) != TableNature::Unrelated) {
            links.append(link);
        }
    }
    std::ranges::stable_sort(links, std::greater(), likelihoodAsOwner);
    return links;
}

TableLink linkBetween(const SiteTable& table, const SiteTable& target, const QList<SiteTable>& tables) {
    for (const TableLink& link : linksFrom(table, tables)) {
        if (link.to.table == &target && likelihoodAsOwner(link) > 0) {
            return link;
        }
    }
    return {};
}

} // namespace readerdesk
