#include "ui/widgets/job.h"

#include "models/core/parallel.h"

#include <QPointer>
#include <mutex>
#include <spdlog/spdlog.h>

namespace readerdesk::ui {
namespace {

std::optional<Failure> failureOf(const std::function<void()>& body) {
    try {
        body();
        return {};
    } catch (const Failure& failure) {
        // A message can name a reader, so the log gets the code alone.
        spdlog::log(failure.isCancellation() ? spdlog::level::debug : spdlog::level::warn, "job failed: {}",
                    nameOf(failure.code).code);
        return failure;
    } catch (const std::exception& error) {
        spdlog::error("job failed unexpectedly");
        return Failure(FailureCode::InternalError, Job::tr("Something unexpected went wrong: %1").arg(error.what()));
    }
}

} // namespace

/// What the window's thread and the worker share.
struct Job::Run : std::enable_shared_from_this<Run> {
    std::stop_source stop;
    std::mutex mutex;
    Job* owner = nullptr;
    std::optional<workflows::Progress> unseen;

    /// Runs `call` on the owner's thread, unless the owner has lost interest by then.
    void post(const std::function<void(Job&)>& call) {
        const std::scoped_lock lock(mutex);
        if (owner != nullptr) {
            QMetaObject::invokeMethod(
                owner,
                [job = owner, self = shared_from_this(), call] {
                    if (job->m_run == self) {
                        call(*job);
                    }
                },
                Qt::QueuedConnection);
        }
    }

    std::optional<workflows::Progress> exchangeUnseen(std::optional<workflows::Progress> progress) {
        const std::scoped_lock lock(mutex);
        return std::exchange(unseen, std::move(progress));
    }

    /// Only the latest report waits for the window, so quick work cannot flood it.
    void report(const workflows::Progress& progress) {
        if (!exchangeUnseen(progress)) {
            post([this](Job& job) { emit job.progressed(*exchangeUnseen({})); });
        }
    }
};

Job::~Job() {
    abandon();
}

void Job::cancel() {
    if (m_run) {
        m_run->stop.request_stop();
    }
}

void Job::drop() {
    if (m_run) {
        abandon();
        emit runningChanged(false);
    }
}

void Job::run(Body body, std::function<void()> onDone, FailureHandler onFailure) {
    const bool wasRunning = isRunning();
    abandon();
    m_run = std::make_shared<Run>();
    m_run->owner = this;
    m_onDone = std::move(onDone);
    m_onFailure = std::move(onFailure);
    startWork([run = m_run, body = std::move(body)] {
        const auto report = [run](const workflows::Progress& progress) { run->report(progress); };
        const std::optional<Failure> failure = failureOf([&] { body(run->stop.get_token(), report); });
        run->post([failure](Job& job) { job.finish(failure); });
    });
    if (!wasRunning) {
        emit runningChanged(true);
    }
}

void Job::finish(const std::optional<Failure>& failure) {
    // A callback may start the next job, or delete this one.
    const auto onDone = std::exchange(m_onDone, {});
    const auto onFailure = std::exchange(m_onFailure, {});
    const QPointer<Job> alive(this);
    m_run.reset();
    if (!failure) {
        onDone();
    } else if (onFailure) {
        onFailure(*failure);
    }
    if (alive && !isRunning()) {
        emit runningChanged(false);
    }
}

void Job::abandon() {
    cancel();
    if (const auto run = std::exchange(m_run, {})) {
        const std::scoped_lock lock(run->mutex);
        run->owner = nullptr;
    }
    m_onDone = {};
    m_onFailure = {};
}

} // namespace readerdesk::ui
