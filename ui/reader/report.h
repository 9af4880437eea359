#pragma once

#include "models/workflows/reader/look_up.h"

namespace readerdesk::ui {

/// The page's parts share one report, and none of them copies it.
using Report = std::shared_ptr<const workflows::ReaderReport>;

} // namespace readerdesk::ui
