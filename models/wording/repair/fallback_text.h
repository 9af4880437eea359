#pragma once

#include "models/domain/repair/fallback.h"

namespace readerdesk {

QString resendFallbackText(const Fallback& fallback);
/// Leads up to the commands.
QString syncFallbackText();
/// Both, with the commands on lines of their own. Nothing if there is no fallback.
QString fallbackText(const Fallback& fallback);

} // namespace readerdesk
