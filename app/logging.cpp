#include "app/logging.h"

#include "models/core/files.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <spdlog/cfg/env.h>
#include <spdlog/sinks/rotating_file_sink.h>
#include <spdlog/spdlog.h>

namespace readerdesk {
namespace {

/// Also a log that is already there. One such as /dev/null keeps its permissions.
void makeOwnerOnly(const spdlog::filename_t& name) {
    constexpr auto ownerOnly = QFile::ReadOwner | QFile::WriteOwner;
    QFile file(QFile::decodeName(name.c_str()));
    if (!file.exists()) {
        QFileInfo(file).dir().mkpath(".");
        file.open(QIODevice::Append, ownerOnly);
    } else if (QFileInfo(file).isFile()) {
        file.setPermissions(ownerOnly);
    }
}

std::vector<spdlog::sink_ptr> logSinks() {
    constexpr size_t bytesAFile = 2'000'000;
    constexpr size_t olderFiles = 3;
    spdlog::file_event_handlers handlers;
    handlers.before_open = makeOwnerOnly;
    try {
        return {std::make_shared<spdlog::sinks::rotating_file_sink_mt>(QFile::encodeName(logPath()).toStdString(),
                                                                       bytesAFile, olderFiles, false, handlers)};
    } catch (const spdlog::spdlog_ex&) {
        return {};
    }
}

} // namespace

void startLogging() {
    const std::vector<spdlog::sink_ptr> sinks = logSinks();
    spdlog::set_default_logger(std::make_shared<spdlog::logger>("readerdesk", sinks.begin(), sinks.end()));
    spdlog::set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %P %l %v", spdlog::pattern_time_type::utc);
    spdlog::set_error_handler([](const std::string&) {}); // A full disk must not put words on the terminal
    spdlog::flush_on(spdlog::level::debug);
    spdlog::cfg::load_env_levels();
}

} // namespace readerdesk
