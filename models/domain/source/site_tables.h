#pragma once

#include <QList>
#include <QStringList>

// What PostgreSQL's catalogue says of the site's tables. Any login can read it, whatever it may select.
namespace readerdesk {

struct SiteColumn {
    QString name;
    QString type; ///< As PostgreSQL spells it, without a length: "bigint", "timestamp with time zone". A domain's base
    QStringList labels; ///< Of an enum
    bool notNull = false;
    bool hasDefault = false; ///< An identity column too
    bool generated = false;
    bool readable = true;
    bool unique = false; ///< By itself
    QString references;  ///< The sqlName of the table that its foreign key points to
    QString referencedColumn;
    bool indexed = false; ///< It leads an index
    QString defaultSql;
    QString typeSchema; ///< With typeName, for a cast under an empty search path
    QString typeName;

    QString sqlName() const;
};

struct SiteTable {
    QString schema;
    QString name;
    QString sqlName;     ///< Qualified, and quoted where it must be
    bool visible = true; ///< The search path finds it by its name alone
    bool isView = false;
    qint64 estimatedRows = -1; ///< -1 if it was never analysed
    QStringList primaryKey;
    QList<SiteColumn> columns;

    const SiteColumn* column(const QString& wanted) const;
};

struct SiteTables {
    QList<SiteTable> tables; ///< The visible ones first

    const SiteTable* inSchema(const QString& schema, const QString& name) const;
    /// By its sqlName, as schema.name, or by its name alone if it is visible.
    const SiteTable* find(const QString& name) const;
};

QString quotedIdentifier(QString name);

} // namespace readerdesk
