#pragma once

#include "models/store/profile/relations.h"

#include <QJsonArray>
#include <QMap>

namespace readerdesk::store {

/// One of a profile's queries, with the columns that the database says it gives.
class QueryShape {
public:
    QueryShape(QString relation, QString sql, const QJsonArray& columns);

    bool has(const QString& column) const { return m_types.contains(column); }
    /// Of an id column, once completed: text, unless it is an integer or a uuid.
    QString typeOf(const QString& column) const;

    /// A sentence on the first column that is missing, misspelt or of a wrong type, with the mend. Empty if all is
    /// well.
    QString fault(const QString& readerIdType) const;

    /// With every column of its relation. `derived` is SQL over the query, as q, for columns that it lacks.
    QString completed(const QString& readerIdType, QMap<QString, QString> derived = {}) const;

private:
    QString typeFault(const RelationColumn& column, const QString& readerIdType) const;
    QString asItsKind(const RelationColumn& column, const QString& readerIdType) const;
    bool isBareNull(const QString& column) const;

    QString m_relation;
    QString m_sql;
    QMap<QString, QString> m_types;
};

QString emptyRelation(const QString& relation, const QString& readerIdType);

} // namespace readerdesk::store
