#pragma once

#include "models/domain/draft/layout.h"

// The pieces of drafted SQL. The site's names and values stay text in them, also to what fills in {{placeholders}}.
namespace readerdesk::store {

QString draftedName(const QString& name);
QString draftedLiteral(const QString& text);
QString draftedTable(const SiteTable& table);
/// `alias."column"`, or with no alias the column alone.
QString draftedColumn(const QString& alias, const Place& place);

/// How a layout's columns are read and written.
class ColumnSql {
public:
    explicit ColumnSql(const Layout& layout) : m_layout(&layout) {}

    /// The holder's column, as `s."column"`.
    QString of(Part part) const { return draftedColumn("s", m_layout->at(part)); }
    /// As a timestamptz.
    QString readTime(Part part) const;
    /// `instant` is a timestamptz.
    QString writeTime(const SiteColumn& column, const QString& instant) const;
    /// In Stripe's words.
    QString readStatus() const;
    QString writeStatus() const;
    /// Whether a flag, a date or a plan's name gives access.
    QString readAccess() const;
    QString readPlanIsPaid() const;
    /// `text` as a value of a text or enum column.
    static QString asTypeOf(const SiteColumn& column, const QString& text);

private:
    /// The site's word for each of Stripe's that it spells otherwise.
    QMap<QString, QString> spellings() const;

    const Layout* m_layout;
};

} // namespace readerdesk::store
