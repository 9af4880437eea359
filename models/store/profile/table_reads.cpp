#include "models/store/profile/table_reads.h"

#include "models/store/postgres/sql.h"

namespace readerdesk::store {
namespace {

SiteTable toSiteTable(const Row& row) {
    SiteTable table{.schema = row.text("schema"),
                    .name = row.text("name"),
                    .sqlName = row.text("sql_name"),
                    .visible = row.flag("visible"),
                    .isView = row.flag("is_view"),
                    .estimatedRows = row.integer("estimated_rows"),
                    .primaryKey = row.texts("primary_key")};
    const QStringList unique = row.texts("unique_columns");
    QHash<QString, QJsonObject> foreignKeys;
    for (const QJsonValue key : row.array("foreign_keys")) {
        foreignKeys.insert(key["column"].toString(), key.toObject());
    }
    for (const QJsonValue column : row.array("columns")) {
        const QString name = column["name"].toString();
        const QJsonObject key = foreignKeys.value(name);
        table.columns.append({.name = name,
                              .type = column["type"].toString(),
                              .labels = column["labels"].toVariant().toStringList(),
                              .notNull = column["not_null"].toBool(),
                              .hasDefault = column["has_default"].toBool(),
                              .generated = column["generated"].toBool(),
                              .readable = column["readable"].toBool(),
                              .unique = unique.contains(name),
                              .references = key["table"].toString(),
                              .referencedColumn = key["key"].toString(),
                              .indexed = column["indexed"].toBool(),
                              .defaultSql = column["default"].toString(),
                              .typeSchema = column["type_schema"].toString(),
                              .typeName = column["type_name"].toString()});
    }
    return table;
}

QString siteTablesStatement(bool everything, const QStringList& names) {
    return expand(resourceText("sql/profile/site_tables.sql"), {{"everything", everything}, {"names", names}});
}

} // namespace

SiteTables readSiteTables(Database& database, const std::stop_token& stop) {
    return {mapRows(database.read({siteTablesStatement(true, {})}, stop).first(), toSiteTable)};
}

FirstLook takeFirstLook(Database& database, const QStringList& names, const std::stop_token& stop) {
    const QList<Rows> answers =
        database.read({siteTablesStatement(false, names), resourceText("sql/profile/stored_text.sql")}, stop);
    return {{mapRows(answers.first(), toSiteTable)}, answers.last().first().text("text")};
}

} // namespace readerdesk::store
