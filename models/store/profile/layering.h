#pragma once

#include "models/store/profile/recognition.h"
#include "models/store/profile/site_profile.h"

// How a site's own file, the configuration and a built-in profile become one.
namespace readerdesk::store {

/// The desktop's file, or else the stored text, with what the configuration adds.
struct OwnProfile {
    ProfileReader reader;
    QString text;
    toml::table table;
    QString basedOn;
    StatedNames names;
    bool configured = false; ///< The configuration names the integration or a name
    bool saysMore = false;   ///< Than which built-in, and under which names
};

OwnProfile readOwnProfile(const ProfileChoice& choice, const QString& storedText);

struct Base {
    QString name; ///< Empty for none
    QString schema;
    toml::table table;
    bool assumed = false; ///< For a file with the five queries of 0.1.0, which then had billing's habits
};

/// Throws `no_profile`.
Base chooseBase(const OwnProfile& own, const QList<Match>& matches, const SiteTables& tables);

/// The rules of [names]. Throws if a name is given that has none.
toml::table declaredNames(const OwnProfile& own, const Base& base);

toml::table layered(const ProfileReader& reader, const Base& base, toml::table builtIn, const toml::table& file);

/// The text from which a desktop with no settings of its own comes to the same profile.
QString textToStore(const OwnProfile& own, const Base& base, StatedNames foundInRows);

} // namespace readerdesk::store
