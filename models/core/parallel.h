#pragma once

#include "models/core/time.h"

#include <QList>
#include <condition_variable>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>

// The one way to run work side by side.

namespace readerdesk {

/// Begins `work` on another thread at once. It must not throw, and may outlive its caller: see waitForAllWork().
void startWork(std::function<void()> work);
/// For the end of the program.
void waitForAllWork();
/// Like startWork(), for work that may never end. Nothing waits for it, so it must own all that it uses.
void startUnawaited(std::function<void()> work);

/// Throws cancelled() as soon as a stop is requested.
void sleepFor(Duration duration, const std::stop_token& stop);

/// Work on another thread that ends before its Task does, so it may use its caller's variables. Its token is stopped
/// with `stop`, and when the Task goes.
template <typename Result>
class Task {
public:
    template <typename Work>
    Task(const std::stop_token& stop, Work work) : m_relay(stop, [this] { m_stop.request_stop(); }) {
        const auto job = std::make_shared<std::packaged_task<Result(std::stop_token)>>(std::move(work));
        m_result = job->get_future();
        startWork([job, token = m_stop.get_token()] { (*job)(token); });
    }
    ~Task() {
        m_stop.request_stop();
        if (m_result.valid()) {
            m_result.wait();
        }
    }
    Q_DISABLE_COPY_MOVE(Task)

    /// Waits, and throws what the work threw. Call it once.
    Result get() { return m_result.get(); }

private:
    std::stop_source m_stop;
    std::stop_callback<std::function<void()>> m_relay;
    std::future<Result> m_result;
};

template <typename Work>
Task(const std::stop_token&, Work) -> Task<std::invoke_result_t<Work&, const std::stop_token&>>;

/// How long a call that cannot be interrupted is waited for.
struct Patience {
    Duration limit;
    std::stop_token stop;
    Duration afterStop{};
};

/// Gives what `call` returns, or throws what it throws. When patience runs out first it gives nothing, and the call is
/// left to itself, as by startUnawaited().
template <typename Call, typename Result = std::invoke_result_t<Call&>>
std::optional<Result> callOrAbandon(const Patience& patience, Call call) {
    struct Shared {
        std::packaged_task<Result()> job;
        std::mutex mutex;
        std::condition_variable_any changed;
        bool ended = false;
    };
    const auto shared = std::make_shared<Shared>();
    shared->job = std::packaged_task<Result()>(std::move(call));
    std::future<Result> result = shared->job.get_future();
    startUnawaited([shared] {
        shared->job();
        const std::scoped_lock lock(shared->mutex);
        shared->ended = true;
        shared->changed.notify_all();
    });
    const auto ended = [&] { return shared->ended; };
    const auto deadline = std::chrono::steady_clock::now() + patience.limit;
    std::unique_lock lock(shared->mutex);
    shared->changed.wait_until(lock, patience.stop, deadline, ended);
    shared->changed.wait_until(lock, std::min(deadline, std::chrono::steady_clock::now() + patience.afterStop), ended);
    return ended() ? std::optional(result.get()) : std::nullopt;
}

/// Calls `work` with each index below `count`, `atOnce` at a time. After a stop or the first exception no more are
/// begun, and cancelled() or that exception is thrown.
void forEachInParallel(qsizetype count, const std::stop_token& stop, const std::function<void(qsizetype)>& work,
                       qsizetype atOnce = 8);

/// `work` of each input, in their order.
template <typename Input, typename Work>
auto mapInParallel(const QList<Input>& inputs, const std::stop_token& stop, Work work) {
    QList<std::invoke_result_t<Work&, const Input&>> results(inputs.size());
    forEachInParallel(inputs.size(), stop,
                      [&, places = results.data()](qsizetype index) { places[index] = work(inputs[index]); });
    return results;
}

template <typename T>
QList<T> flattened(const QList<QList<T>>& lists) {
    QList<T> all;
    for (const QList<T>& list : lists) {
        all += list;
    }
    return all;
}

} // namespace readerdesk
