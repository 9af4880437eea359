#pragma once

#include "models/domain/source/database_settings.h"

#include <QMap>

namespace readerdesk::store {

/// Where and how to connect.
struct Address {
    QMap<QString, QString> options; ///< By libpq's keywords
    bool tlsByDefault = false;      ///< TLS is required because the host is remote and nobody chose an sslmode
    /// A password in the URL can spill into any of its other parts, and libpq's complaints quote those.
    bool mayHoldPassword = false;
};

/// Contacts nothing. Throws Failure `bad_configuration`, which quotes no part of the URL.
Address addressOf(const DatabaseSettings& settings);

} // namespace readerdesk::store
