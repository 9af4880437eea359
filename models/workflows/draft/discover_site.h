#pragma once

#include "models/domain/source/source_report.h"
#include "models/settings/setting_keys.h"
#include "models/workflows/draft/draft_profile.h"

namespace readerdesk::workflows {

struct SiteChoice {
    QString title;
    SettingValues settings; ///< That make the choice
};

/// What a first run finds in a database.
struct SiteDiscovery {
    std::optional<SourceReport> report; ///< Where a profile fits
    std::optional<ProfileDraft> draft;  ///< Where none does, and one could be guessed
    QList<SiteChoice> choices;          ///< Where several fit, those to choose from
    QString trouble;                    ///< Why there is no report: the configured file's fault, or nothing to guess
    QString profileText;                ///< The configured file's, the draft, or a blank to fill in
};

/// Throws only where the database cannot be read.
SiteDiscovery discoverSite(Context& context);

/// A file beside the configuration that does not exist yet.
QString freeProfilePath(const QString& configPath, const QString& environment);

} // namespace readerdesk::workflows
