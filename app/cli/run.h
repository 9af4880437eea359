#pragma once

#include "models/settings/configuration.h"

#include <QTextStream>
#include <functional>
#include <stop_token>

namespace readerdesk::cli {

/// From the values of --config and --env, either of which may be empty. Throws Failure.
using ConfigurationLoader = std::function<Configuration(const QString& path, const QString& environment)>;

struct Terminal {
    QTextStream* out;
    QTextStream* err;
    bool showsProgress = false;
    std::stop_token stop;
};

/// False if the arguments, without the program's name, hold at most --config and --env: the window opens then.
bool wantsCommandLine(const QStringList& arguments);

/// Runs one command, and gives the exit status. `arguments` are without the program's name.
int run(const QStringList& arguments, const Terminal& terminal, const ConfigurationLoader& load);

} // namespace readerdesk::cli
