#pragma once

#include "models/domain/repair/fallback.h"

namespace readerdesk::ui {

class Sheet;
class Workspace;

/// The ways to mend a reader other than by our own write.
void addFallbackCard(Sheet& sheet, const Fallback& fallback, Workspace& workspace,
                     const std::function<void()>& checkAgain);

} // namespace readerdesk::ui
