#pragma once

#include "models/domain/draft/layout.h"

namespace readerdesk {

/// Statements by their keys in the profile, in the file's order.
using NamedStatements = QList<std::pair<QString, QString>>;

/// What a layout's profile holds besides comments.
struct DraftedSql {
    QStringList tables;
    QStringList storableStatuses;
    QStringList stores;
    NamedStatements queries;
    NamedStatements repair;
    NamedStatements indexes;
    QList<Place> unfillable; ///< The required columns for which there is no `insert`
    /// The update needs the name of the plan to give, which cannot be told. It is then only a pattern to fill in.
    bool lacksPlanName = false;
};

} // namespace readerdesk
