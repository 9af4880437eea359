#pragma once

#include "models/domain/source/access.h"

namespace readerdesk {

/// The parts of an access rule that a file names.
struct StatedRule {
    std::optional<QStringList> statuses;
    std::optional<bool> untilPeriodEnd;
    std::optional<std::chrono::minutes> grace;

    bool isEmpty() const { return !statuses && !untilPeriodEnd && !grace; }
    AccessRule over(const AccessRule& rest) const;
    /// Whether laying this over `rule` would change anybody's access.
    bool contradicts(const AccessRule& rule) const;
};

} // namespace readerdesk
