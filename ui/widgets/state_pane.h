#pragma once

#include "ui/widgets/job.h"
#include "ui/widgets/notice.h"

class QProgressBar;
class QStackedLayout;

namespace readerdesk::ui {

/// Shows its content, or in its place that there is nothing, that it is loading, or what went wrong.
class StatePane : public QWidget {
    Q_OBJECT

public:
    enum class State { Content, Empty, Loading, Failed };

    explicit StatePane(QWidget* content, QWidget* parent = nullptr);

    /// Shows this job's progress while loading, and lets Cancel cancel it.
    void follow(Job& job);

    void showContent();
    /// With `buttonText`, a button that emits retryRequested().
    void showEmpty(const QString& title, const QString& text = {}, const QString& buttonText = {},
                   std::optional<Tone> tone = {});
    void showLoading(const QString& title);
    /// As showLoading(), but content that is in view stays, under a thin line of progress.
    void showReloading(const QString& title);
    void showProgress(const workflows::Progress& progress);
    /// With Retry. A cancellation is shown as that, and not as an error.
    void showFailure(const Failure& failure);
    /// A line above the content, with Refresh. It does nothing unless content is in view.
    void showOutOfDate(const QString& text = {});

    State state() const { return m_state; }
    /// When the reading of what it shows began. Nothing while it shows none.
    MaybeInstant readAt() const { return m_readAt; }
    /// The title and text in view, or nothing while the content is.
    QString message() const;

signals:
    void retryRequested();
    void cancelRequested();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void tellPage();
    QWidget* buildMessage();
    void present(State state, std::optional<Tone> tone, const QString& title, const QString& text,
                 const QString& buttonText);

    State m_state = State::Content;
    MaybeInstant m_readingSince;
    MaybeInstant m_readAt;
    QStackedLayout* m_stack;
    Notice* m_outOfDate = new Notice;
    QProgressBar* m_reloading;
    ToneMark* m_mark = new ToneMark(Tone::Neutral, 2.4);
    QLabel* m_title = heading();
    QLabel* m_text = muted(paragraph());
    QProgressBar* m_progress;
    QPushButton* m_button = button("stateButton", {});
};

} // namespace readerdesk::ui
