#include "models/store/profile/query_shape.h"

#include "models/core/spelling.h"
#include "models/core/text.h"
#include "models/domain/source/site_tables.h"

#include <QJsonObject>
#include <QRegularExpression>

namespace readerdesk::store {
namespace {

using ColumnKind = RelationColumn::Kind;

bool isIntegerType(const QString& type) {
    return type == u"bigint" || type == u"integer" || type == u"smallint";
}

QString sqlTypeOf(ColumnKind kind, const QString& readerIdType) {
    switch (kind) {
    case ColumnKind::Id:
    case ColumnKind::Text: return "text";
    case ColumnKind::ReaderKey: return readerIdType;
    case ColumnKind::Time: return "timestamptz";
    case ColumnKind::Flag: return "boolean";
    case ColumnKind::Json: return "jsonb";
    case ColumnKind::Number: return "bigint";
    }
    return {};
}

} // namespace

QueryShape::QueryShape(QString relation, QString sql, const QJsonArray& columns)
    : m_relation(std::move(relation)), m_sql(std::move(sql)) {
    for (const QJsonValue column : columns) {
        m_types.insert(column["name"].toString(), column["type"].toString());
    }
}

QString QueryShape::typeOf(const QString& column) const {
    const QString type = m_types.value(column);
    return isIntegerType(type) || type == u"uuid" ? type : "text";
}

/// PostgreSQL takes it for text.
bool QueryShape::isBareNull(const QString& column) const {
    return m_sql.contains(
        QRegularExpression("\\bnull\\s+(as\\s+)?" + column + "\\b", QRegularExpression::CaseInsensitiveOption));
}

QString QueryShape::typeFault(const RelationColumn& column, const QString& readerIdType) const {
    const QString type = m_types[column.name];
    const auto unless = [&](bool fits, const QString& mend) {
        return fits || isBareNull(column.name)
                   ? QString()
                   : Tr::tr("queries.%1 gives “%2” as %3. %4").arg(m_relation, column.name, type, mend);
    };
    switch (column.kind) {
    case ColumnKind::Id:
    case ColumnKind::Text: return {};
    case ColumnKind::ReaderKey:
        return unless(typeOf(column.name) == readerIdType || (isIntegerType(type) && isIntegerType(readerIdType)),
                      Tr::tr("It must be a reader's id, which queries.readers gives as %1. Select another column, or "
                             "cast one of the two.")
                          .arg(readerIdType));
    case ColumnKind::Time:
        return unless(
            type.startsWith(u"timestamp") || type == u"date",
            Tr::tr("It must be a time: use to_timestamp(…) for seconds since 1970, or ::timestamptz for text."));
    case ColumnKind::Flag:
        return unless(type == u"boolean", Tr::tr("It must be true or false: compare it, as in (… = 1)."));
    case ColumnKind::Json: return unless(type.startsWith(u"json"), Tr::tr("It must be JSON: cast it with ::jsonb."));
    case ColumnKind::Number: return unless(isIntegerType(type), Tr::tr("It must be a whole number."));
    }
    return {};
}

QString QueryShape::fault(const QString& readerIdType) const {
    QStringList unknown = m_types.keys();
    QStringList absent;
    for (const RelationColumn& column : relationColumns(m_relation)) {
        if (!unknown.removeOne(column.name)) {
            absent.append(column.name);
        }
        if (!has(column.name) && column.need == RelationColumn::Need::Required) {
            return Tr::tr("queries.%1 gives no column “%2”, only %3. Name one so, with “as %2”.")
                .arg(m_relation, column.name, m_types.keys().join(", "));
        }
        if (QString wrong = has(column.name) ? typeFault(column, readerIdType) : QString(); !wrong.isEmpty()) {
            return wrong;
        }
    }
    // A misspelt optional column would be read as one that the site lacks.
    for (const QString& name : std::as_const(unknown)) {
        if (const QString meant = closestSpelling(name, absent); !meant.isEmpty()) {
            return Tr::tr("queries.%1 gives “%2”, which nothing reads. Did you mean “%3”? If not, leave it out.")
                .arg(m_relation, name, meant);
        }
    }
    return {};
}

/// A cast between varchar and text, or of a type to itself, keeps no index from use. Others would.
QString QueryShape::asItsKind(const RelationColumn& column, const QString& readerIdType) const {
    const QString type = m_types[column.name];
    const bool isKey = column.kind == ColumnKind::Id || column.kind == ColumnKind::ReaderKey;
    const bool asItIs = isKey ? typeOf(column.name) == type && type != u"text"
                              : column.kind == ColumnKind::Time && type.startsWith(u"timestamp");
    return "q." + column.name + (asItIs ? QString() : "::" + sqlTypeOf(column.kind, readerIdType));
}

QString QueryShape::completed(const QString& readerIdType, QMap<QString, QString> derived) const {
    QStringList values;
    for (const QString& name : m_types.keys()) {
        values.append("q." + quotedIdentifier(name));
    }
    derived.insert("version", "md5(row(" + values.join(", ") + ")::text)");
    QStringList selected;
    for (const RelationColumn& column : relationColumns(m_relation)) {
        if (has(column.name)) {
            selected.append(asItsKind(column, readerIdType) + " as " + column.name);
        } else if (column.need != RelationColumn::Need::Optional) {
            const QString fallback = derived.value(column.name, column.fallback);
            selected.append((fallback.isEmpty() ? "null::" + sqlTypeOf(column.kind, readerIdType) : fallback) + " as " +
                            column.name);
        }
    }
    return "select " + selected.join(", ") + "\n  from (" + m_sql + "\n) q";
}

QString emptyRelation(const QString& relation, const QString& readerIdType) {
    QStringList selected;
    for (const RelationColumn& column : relationColumns(relation)) {
        selected.append("null::" + sqlTypeOf(column.kind, readerIdType) + " as " + column.name);
    }
    return "select " + selected.join(", ") + " where false";
}

} // namespace readerdesk::store
