#include "app/interrupts.h"

#include "models/core/parallel.h"

#include <atomic>
#include <csignal>

namespace readerdesk {
namespace {

std::atomic<bool> stopSignalled = false;

void onStopSignal(int /*number*/) {
    std::signal(SIGINT, SIG_DFL);
    stopSignalled = true;
}

} // namespace

std::stop_token stopOnInterrupt() {
    std::signal(SIGINT, onStopSignal);
    std::signal(SIGTERM, onStopSignal);
    std::stop_source source;
    // A stop request runs callbacks that take locks, which a signal handler may not do.
    startUnawaited([source]() mutable {
        while (!stopSignalled) {
            sleepFor(100ms, {});
        }
        source.request_stop();
    });
    return source.get_token();
}

} // namespace readerdesk
