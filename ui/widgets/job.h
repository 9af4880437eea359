#pragma once

#include "models/workflows/session/context.h"

#include <QObject>

namespace readerdesk::ui {

/// Runs one piece of blocking work at a time, off the window's thread. Keep it as a member of the widget that wants
/// the answer. Callbacks and signals come on the window's thread, and never after the Job is gone.
///
///     m_job.start(workspace().session(),
///                 [query](workflows::Context& context) { return workflows::openReader(context, query); },
///                 [this](ReaderReport report) { show(std::move(report)); },
///                 [this](const Failure& failure) { m_pane->showFailure(failure); });
///
/// The work may outlive its owner, so it captures copies and never `this`.
class Job : public QObject {
    Q_OBJECT

public:
    using FailureHandler = std::function<void(const Failure&)>;

    using QObject::QObject;
    ~Job() override;

    /// Drops any earlier work. `work` takes a workflows::Context& and returns a value, which `onResult` gets by move.
    template <typename Work, typename OnResult>
    void start(std::shared_ptr<workflows::Session> session, Work work, OnResult onResult, FailureHandler onFailure) {
        launch<std::invoke_result_t<Work&, workflows::Context&>>(
            [session = std::move(session), work = std::move(work)](const std::stop_token& stop,
                                                                   const workflows::ProgressHandler& report) mutable {
                workflows::Context context(*session, stop, report);
                return work(context);
            },
            std::move(onResult), std::move(onFailure));
    }

    /// For work that needs no session, such as writing a file. `work` takes a std::stop_token.
    template <typename Work, typename OnResult>
    void startPlain(Work work, OnResult onResult, FailureHandler onFailure) {
        launch<std::invoke_result_t<Work&, const std::stop_token&>>(
            [work = std::move(work)](const std::stop_token& stop, const workflows::ProgressHandler&) mutable {
                return work(stop);
            },
            std::move(onResult), std::move(onFailure));
    }

    /// Asks the work to stop. Its result, or the Failure `cancelled`, still arrives.
    void cancel();
    /// Asks the work to stop, and ignores whatever comes of it.
    void drop();
    bool isRunning() const { return m_run != nullptr; }

signals:
    void progressed(const workflows::Progress& progress);
    void runningChanged(bool running);

private:
    struct Run;
    using Body = std::function<void(const std::stop_token&, const workflows::ProgressHandler&)>;

    template <typename Result, typename Work, typename OnResult>
    void launch(Work work, OnResult onResult, FailureHandler onFailure) {
        auto result = std::make_shared<std::optional<Result>>();
        run([result, work = std::move(work)](
                const std::stop_token& stop,
                const workflows::ProgressHandler& report) mutable { result->emplace(work(stop, report)); },
            [result, onResult = std::move(onResult)]() mutable { onResult(std::move(**result)); },
            std::move(onFailure));
    }

    void run(Body body, std::function<void()> onDone, FailureHandler onFailure);
    void finish(const std::optional<Failure>& failure);
    void abandon();

    std::shared_ptr<Run> m_run;
    std::function<void()> m_onDone;
    FailureHandler m_onFailure;
};

} // namespace readerdesk::ui
