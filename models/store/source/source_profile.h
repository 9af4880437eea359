#pragma once

#include "models/domain/source/vocabulary.h"

#include <QMap>
#include <QRegularExpression>

namespace readerdesk::store {

/// All that we know of billing's tables and words. resources/profiles/billing/profile.toml is the built-in one.
struct SourceProfile {
    /// The SELECTs `readers`, `plans`, `subscriptions`, `webhooks` and `outbox`, each with fixed result columns.
    QMap<QString, QString> queries;
    QStringList tables;      ///< Checked for row-level security
    bool repairable = false; ///< It reads the tables that our write function knows
    QRegularExpression idPattern;
    Vocabulary vocabulary;

    /// Those that billing's id columns could hold. Comparing a uuid column with any other text is an error.
    ReaderIds possibleIds(ReaderIds ids) const;

    /// An empty path gives the built-in profile. Throws Failure `bad_profile`.
    static SourceProfile load(const QString& path);
};

} // namespace readerdesk::store
