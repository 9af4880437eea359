#pragma once

#include "models/store/postgres/database.h"
#include "models/store/source/source_profile.h"

#include <condition_variable>

namespace readerdesk::store {

/// What a desktop says about its profile.
struct ProfileChoice {
    std::optional<QString> text; ///< Its own file's. Without one, the text that setup stored governs
    QString path;                ///< For messages
    QString integration;
    QMap<QString, QString> names;
};

/// Throws `bad_profile`.
QString readProfileFile(const QString& path);

/// The folders of resources/profiles.
QStringList builtInNames();

/// Recognises the site, lays the choice over its built-in profile, and tries each query. It changes nothing.
/// Throws `no_profile`, `bad_profile`, `missing_table` or `missing_privilege`, each with the mend.
SourceProfile resolveProfile(const ProfileChoice& choice, Database& database, const std::stop_token& stop);

/// One session's profile, resolved by the first task that needs it. A failure is not kept, so the next task tries
/// again.
class SiteProfile {
public:
    /// Contacts nothing. Throws `bad_profile` for what the text alone shows to be wrong.
    explicit SiteProfile(ProfileChoice choice);

    const SourceProfile& resolve(Database& database, const std::stop_token& stop);
    /// Null until then. It never waits, so the window's thread may call it.
    const SourceProfile* ifResolved() const;

private:
    ProfileChoice m_choice;
    mutable std::mutex m_mutex;
    std::condition_variable_any m_settled;
    bool m_resolving = false;
    std::optional<SourceProfile> m_profile;
};

} // namespace readerdesk::store
