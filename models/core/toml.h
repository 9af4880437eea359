#pragma once

#include "models/core/failure_code.h"

#include <QString>
#include <toml++/toml.h>

// The configuration and source profiles. Each function throws a Failure of `code`, which names the file and the line.
namespace readerdesk {

QString readTomlText(const QString& path, FailureCode code);

/// `path` is for messages only.
toml::table parseToml(const QString& text, const QString& path, FailureCode code);

} // namespace readerdesk
