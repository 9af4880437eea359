#include "models/domain/source/site_tables.h"

#include <algorithm>

namespace readerdesk {

QString quotedIdentifier(QString name) {
    return '"' + name.replace('"', "\"\"") + '"';
}

QString SiteColumn::sqlName() const {
    return quotedIdentifier(name);
}

const SiteColumn* SiteTable::column(const QString& wanted) const {
    const auto found = std::ranges::find(columns, wanted, &SiteColumn::name);
    return found == columns.end() ? nullptr : &*found;
}

const SiteTable* SiteTables::inSchema(const QString& schema, const QString& name) const {
    const auto found =
        std::ranges::find_if(tables, [&](const SiteTable& each) { return each.name == name && each.schema == schema; });
    return found == tables.end() ? nullptr : &*found;
}

const SiteTable* SiteTables::find(const QString& name) const {
    const QString bare = QString(name).remove('"');
    const auto found = std::ranges::find_if(
        tables, [&](const SiteTable& each) { return each.sqlName == name || (each.visible && each.name == bare); });
    return found == tables.end() ? inSchema(bare.section('.', 0, 0), bare.section('.', 1)) : &*found;
}

} // namespace readerdesk
