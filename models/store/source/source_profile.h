#pragma once

#include "models/domain/source/access.h"
#include "models/domain/source/vocabulary.h"

#include <QMap>
#include <QRegularExpression>

namespace readerdesk::store {

/// All that we know of the site's tables and words. resources/profiles/billing/profile.toml is the built-in one.
struct SourceProfile {
    /// The SELECTs `readers`, `plans`, `subscriptions`, `webhooks` and `outbox`, each with fixed result columns.
    QMap<QString, QString> queries;
    QMap<QString, QString> repair;  ///< The statements that setup stores for the write function
    QMap<QString, QString> indexes; ///< By name, each as `table (expression)`
    QStringList tables;             ///< Checked for row-level security
    QRegularExpression idPattern;
    QString idType;    ///< The SQL type of a reader's id
    AccessRule access; ///< Where no configuration states one
    Vocabulary vocabulary;
    QString fileText; ///< What was laid over the built-in profile

    bool isRepairable() const { return repair.contains("lock") && repair.contains("update"); }

    /// Those that the site's id columns could hold. Comparing a uuid column with any other text is an error.
    ReaderIds possibleIds(ReaderIds ids) const;

    /// The built-in profile, with the file laid over it if there is a path. Throws Failure `bad_profile`.
    static SourceProfile load(const QString& path);
    static SourceProfile parse(const QString& fileText, const QString& name);
};

} // namespace readerdesk::store
