#pragma once

#include "models/store/profile/site_names.h"

// Which built-in profile the site's tables belong to, by each one's [recognise].
namespace readerdesk::store {

struct Match {
    QString integration;
    QString schema;
    QStringList found; ///< Of the conditions, as people read them
    QStringList lacking;
    bool visible = false; ///< Its first table is on the search path

    bool isWhole() const { return lacking.isEmpty(); }
};

/// The table names, in lower case, under which a built-in or one of `stated` could be found outside the search path.
QStringList tellingTableNames(const StatedNames& stated);

/// The built-ins of which any table is there. A whole match on the search path hides that built-in's other matches.
QList<Match> matchBuiltIns(const SiteTables& tables, const StatedNames& stated);

/// The one whole match, if any. Throws `no_profile`, saying how to choose, where there are several.
std::optional<Match> onlyWholeMatch(QList<Match> matches);

/// For tables that no built-in fits: says what was found, and names `source --draft`.
Failure nothingRecognised(const QList<Match>& matches);

/// `profile` with each of its [[variants]] that fits laid over it, in order. Their titles are added to `titles`.
toml::table withVariants(const ProfileReader& reader, toml::table profile, const SiteNames& names, const AskSite& ask,
                         QStringList& titles);

} // namespace readerdesk::store
