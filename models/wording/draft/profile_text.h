#pragma once

#include "models/domain/draft/drafted_sql.h"

namespace readerdesk {

/// A drafted profile's file: TOML, with the guesses and what to check in comments.
QString draftedProfileText(const Layout& layout, const DraftedSql& sql);

/// The least that a profile says, for a person to fill in.
QString blankProfileText();

} // namespace readerdesk
