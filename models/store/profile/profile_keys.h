#pragma once

#include "models/store/profile/site_names.h"
#include "models/store/source/source_profile.h"

namespace readerdesk::store {

/// Throws `bad_profile` for a key that the format lacks, or a value of the wrong kind.
void checkProfileKeys(const ProfileReader& reader, const toml::table& profile);

/// What a whole profile says, with the site's names in its SQL. Its queries are still as they were written.
SourceProfile readProfileKeys(const ProfileReader& reader, const toml::table& profile, const SiteNames& names);

} // namespace readerdesk::store
