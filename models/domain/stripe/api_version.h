#pragma once

namespace readerdesk {

/// From this API version on, a subscription's period is only on its items. Versions sort as text.
constexpr auto firstVersionWithItemPeriods = "2025-03-31";

} // namespace readerdesk
