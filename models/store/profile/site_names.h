#pragma once

#include "models/domain/source/site_tables.h"
#include "models/store/profile/profile_toml.h"

#include <functional>

namespace readerdesk::store {

using StatedNames = QMap<QString, QString>;

/// The first value of a SELECT: empty without a row, and nothing if this login cannot run it.
using AskSite = std::function<std::optional<QString>(const QString& sql)>;

/// A profile's [names], as they are in one schema of one site.
class SiteNames {
public:
    /// Without `ask`, a name that only the site's rows can tell keeps its default.
    SiteNames(const ProfileReader& reader, ProfileNode declared, const StatedNames& stated, const SiteTables& tables,
              QString schema, const AskSite& ask = {});

    const QString& schema() const { return m_schema; }
    const QMap<QString, QString>& asSql() const { return m_sql; }
    /// For people. Without the optional columns that are absent.
    const QMap<QString, QString>& asText() const { return m_text; }
    /// Those that the rows told, and that other rows could tell otherwise.
    const StatedNames& foundInRows() const { return m_foundInRows; }
    /// Whether `sql` names an optional column that is absent, or that this login may not read.
    bool lacksPartOf(const QString& sql) const;

    /// A condition is a table, with any of its columns: "subscriptions(status, customer_id bigint, price|plan)".
    bool meets(const QString& condition) const;
    const SiteTable* tableOf(const QString& condition) const;
    QString conditionText(const QString& condition) const { return withPlaceholders(condition, m_text); }

private:
    void findText(const QString& name, ProfileNode rule, const AskSite& ask);
    void findTable(const QString& name, ProfileNode rule);
    void findColumn(const QString& name, ProfileNode rule);
    const SiteTable* tableCalled(const QString& name) const;
    const SiteTable* tableByRule(const QString& name, ProfileNode rule) const;
    bool hasColumns(const SiteTable& table, const QString& list) const;

    const ProfileReader* m_reader;
    const SiteTables* m_tables;
    StatedNames m_stated;
    StatedNames m_foundInRows;
    QString m_schema;
    QMap<QString, QString> m_sql;
    QMap<QString, QString> m_text;
    QMap<QString, const SiteTable*> m_found;
};

} // namespace readerdesk::store
