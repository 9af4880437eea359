#include "app/logging.h"

#include "models/core/files.h"
#include "models/core/platform.h"

#include <filesystem>
#include <spdlog/cfg/env.h>
#include <spdlog/sinks/rotating_file_sink.h>
#include <spdlog/spdlog.h>

namespace readerdesk {
namespace {

std::vector<spdlog::sink_ptr> logSinks() {
    constexpr size_t bytesAFile = 2'000'000;
    constexpr size_t olderFiles = 3;
    spdlog::file_event_handlers handlers;
    handlers.after_open = [](const spdlog::filename_t&, std::FILE* file) { platform::restrictToOwner(fileno(file)); };
    try {
        return {std::make_shared<spdlog::sinks::rotating_file_sink_mt>(
            std::filesystem::path(logPath().toStdU16String()).native(), bytesAFile, olderFiles, false, handlers)};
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
