#pragma once

#include "models/domain/source/access.h"
#include "models/domain/source/profile_origin.h"
#include "models/domain/source/vocabulary.h"

#include <QMap>
#include <QRegularExpression>

namespace readerdesk::store {

/// All that we know of the site's tables and words, fitted to its database by resolveProfile().
struct SourceProfile {
    /// Every relation of profile/relations.cpp, with every column. `customers` also holds each reader's `customer_id`.
    QMap<QString, QString> queries;
    QMap<QString, QString> repair;  ///< The statements that setup stores for the write function
    QMap<QString, QString> indexes; ///< By name, each as `table (expression)`
    QString indexedPayload;         ///< What the keys in those indexes are taken from
    QStringList tables;             ///< Checked for row-level security
    QRegularExpression idPattern;
    QString idType; ///< The SQL type of a reader's id: uuid, an integer or text
    QString accountIdType;
    QString rowIdType;
    AccessRule access; ///< Where no configuration states one
    Vocabulary vocabulary;
    QStringList givenQueries; ///< Those that the site has and this login may run
    bool hasOwnRule = false;  ///< `subscriptions` gives `grants`
    ProfileOrigin origin;
    QString fileText; ///< What setup stores, for the desktops that name no file

    bool hasStatement(const QString& name) const { return repair.contains("lock") && repair.contains(name); }

    /// Those that the readers' id column could hold.
    ReaderIds possibleIds(ReaderIds ids) const;
};

/// Comparing a uuid or an integer column with any other text is an error.
bool canBeOfType(const QString& id, const QString& type);

} // namespace readerdesk::store
