#include "app/interrupts.h"

#include <atomic>
#include <condition_variable>
#include <csignal>
#include <mutex>

namespace readerdesk {
namespace {

std::atomic<bool> stopSignalled = false;

void onStopSignal(int /*number*/) {
    std::signal(SIGINT, SIG_DFL);
    stopSignalled = true;
}

/// A stop request runs callbacks that take locks, which a signal handler may not do.
void relayStopSignal(const std::stop_token& ending, const std::stop_source& source) {
    std::mutex mutex;
    std::condition_variable_any pause;
    std::unique_lock lock(mutex);
    while (!ending.stop_requested()) {
        if (pause.wait_for(lock, ending, std::chrono::milliseconds(100), [] { return stopSignalled.load(); })) {
            std::stop_source(source).request_stop();
            return;
        }
    }
}

} // namespace

Interrupts::Interrupts() : m_watcher(relayStopSignal, m_source) {
    std::signal(SIGINT, onStopSignal);
    std::signal(SIGTERM, onStopSignal);
}

} // namespace readerdesk
