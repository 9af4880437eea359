#pragma once

#include "models/core/files.h"
#include "models/settings/config_file.h"
#include "tests/support/thrown.h"

#include <QTemporaryDir>

namespace readerdesk::testing {

/// A configuration file in a folder of its own.
struct ScratchConfig {
    explicit ScratchConfig(const QByteArray& text) { writeFile(path, text); }

    ConfigFile read() const { return ConfigFile::read(path); }

    QTemporaryDir folder;
    QString path = folder.filePath("config.toml");
};

} // namespace readerdesk::testing
