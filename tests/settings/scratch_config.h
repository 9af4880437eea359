#pragma once

#include "models/settings/config_file.h"
#include "models/settings/files.h"

#include <QTemporaryDir>

namespace readerdesk::testing {

/// A configuration file in a folder of its own.
struct ScratchConfig {
    explicit ScratchConfig(const QByteArray& text) { writeFile(path, text); }

    ConfigFile read() const { return ConfigFile::read(path); }

    QTemporaryDir folder;
    QString path = folder.filePath("config.toml");
};

/// What `step` throws, or a Failure with no code.
template <typename Step>
Failure thrownBy(Step step) {
    try {
        step();
    } catch (const Failure& failure) {
        return failure;
    }
    return failed({}, "nothing was thrown");
}

} // namespace readerdesk::testing
