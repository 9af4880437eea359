#include "models/core/parallel.h"

#include "models/core/failure.h"

#include <QScopeGuard>
#include <QThreadPool>
#include <atomic>
#include <condition_variable>
#include <list>

namespace readerdesk {

namespace {

/// Work mostly waits, and often for other work, so none may have to queue for a thread.
struct WidePool : QThreadPool {
    WidePool() { setMaxThreadCount(1000); }
};

QThreadPool& threads() {
    static WidePool pool;
    return pool;
}

} // namespace

void startWork(std::function<void()> work) {
    threads().start(std::move(work));
}

void waitForAllWork() {
    threads().waitForDone();
}

void startUnawaited(std::function<void()> work) {
    static auto* const neverDestroyed = new WidePool; // A pool's destructor waits
    neverDestroyed->start(std::move(work));
}

void sleepFor(Duration duration, const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, duration, [] { return false; });
    if (stop.stop_requested()) {
        throw cancelled();
    }
}

void forEachInParallel(qsizetype count, const std::stop_token& stop, const std::function<void(qsizetype)>& work,
                       qsizetype atOnce) {
    std::atomic<qsizetype> next = 0;
    const auto takeTurns = [&](const std::stop_token& /*own*/) {
        const auto endForAll = qScopeGuard([&] { next = count; });
        for (qsizetype index = next++; index < count; index = next++) {
            if (stop.stop_requested()) {
                throw cancelled();
            }
            work(index);
        }
    };
    std::list<Task<void>> helpers;
    for (qsizetype more = std::min(atOnce, count) - 1; more > 0; --more) {
        helpers.emplace_back(stop, takeTurns);
    }
    takeTurns(stop);
    for (Task<void>& helper : helpers) {
        helper.get();
    }
}

} // namespace readerdesk
