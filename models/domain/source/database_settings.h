#pragma once

#include "models/core/time.h"

#include <QString>

namespace readerdesk {

struct DatabaseSettings {
    QString url;
    QString password; ///< From the keychain. Empty leaves it to libpq's usual places
    std::chrono::seconds statementTimeout = 60s;
};

} // namespace readerdesk
