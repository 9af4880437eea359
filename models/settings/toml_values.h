#pragma once

#include "models/core/toml.h"

#include <QVariantMap>

namespace readerdesk {

/// A table's values by their dotted names: "stripe.api_base".
QVariantMap flattened(const toml::table& table, const QString& prefix = {});

} // namespace readerdesk
