#pragma once

#include "models/settings/configuration.h"

#include <QTextStream>
#include <functional>
#include <stop_token>

namespace readerdesk::cli {

class CommandLine;

/// From the values of --config and --env, either of which may be empty. Throws Failure.
using ConfigurationLoader = std::function<Configuration(const QString& path, const QString& environment)>;

struct Terminal {
    QTextStream* out;
    QTextStream* err;
    bool showsProgress = false;
    std::stop_token stop;
    bool outIsTerminal = false;
    std::function<void(const QString& query)> wantWindow; ///< `open` found none running
};

/// Runs one command, and gives the exit status.
int run(const CommandLine& line, const Terminal& terminal, const ConfigurationLoader& load);
/// `arguments` are without the program's name.
int run(const QStringList& arguments, const Terminal& terminal, const ConfigurationLoader& load);

} // namespace readerdesk::cli
