#pragma once

#include "models/core/failure.h"
#include "models/domain/stripe/statuses.h"
#include "models/settings/configuration.h"

#include <QVariantMap>

namespace readerdesk {

constexpr int maxGraceMinutes = 365 * 24 * 60;

/// Values by their dotted names: "stripe.api_base".
using SettingValues = QVariantMap;

QStringList settingNames();

/// Lays `values` over `configuration`. Throws badConfiguration() at an unknown name, a wrong type or a bad value.
void applySettings(Configuration& configuration, const SettingValues& values);

Failure badConfiguration(const QString& message);

} // namespace readerdesk
