#pragma once

#include <QStringList>

// The relations that the shared SQL reads, and the columns of each.
namespace readerdesk::store {

struct RelationColumn {
    enum class Kind { Id, ReaderKey, Text, Time, Flag, Json, Number };
    enum class Need {
        Required,
        Filled,
        Optional, ///< Stays absent, since a null would claim something
    };

    QString name;
    Kind kind = Kind::Text;
    Need need = Need::Filled;
    QString fallback; ///< SQL over the query's own columns. Null if empty
};

/// Each comes after those that it is completed from.
QStringList relationNames();
bool isRequiredRelation(const QString& relation);
QList<RelationColumn> relationColumns(const QString& relation);

} // namespace readerdesk::store
