#pragma once

#include "models/workflows/session/guards.h"
#include "ui/widgets/state_pane.h"
#include "ui/widgets/workspace.h"

#include <QDialog>

class QBoxLayout;
class QFormLayout;
class QLineEdit;
class QProgressBar;

namespace readerdesk::ui {

/// The way that every action goes: preview, reason, confirmation, the work, and what came of it.
class ActionDialog : public QDialog {
    Q_OBJECT

public:
    /// Shows the dialog, which deletes itself when it is closed.
    void begin();
    /// While the work runs this only asks it to stop, so that its outcome is always seen.
    void reject() override;

protected:
    /// What a preview comes to.
    struct Outlook {
        Tone tone = Tone::Neutral;
        QString text;
        QString confirmText; ///< Empty when there is nothing to do
        std::optional<Failure> blocked;
    };
    /// What really happened.
    struct Conclusion {
        Tone tone = Tone::Good;
        QString text;
        QString nextText; ///< A button that closes this dialog and calls `next`
        std::function<void(Workspace&, QWidget*)> next;
    };

    ActionDialog(Workspace& workspace, QWidget* parent, const QString& objectName, const QString& title);

    /// Calls preview().
    virtual void startPreview() = 0;
    /// Calls act().
    virtual void startActing(const workflows::Approval& approval) = 0;

    /// `work` runs on another thread. `show` gets its result and returns an Outlook.
    template <typename Work, typename Show>
    void preview(const QString& waitingText, const Work& work, const Show& show) {
        enterPreviewing(waitingText);
        m_job.start(
            m_session, [work](workflows::Context& context) { return std::pair(work(context), context.isLive()); },
            [this, show](auto&& found) { enterReady(show(std::move(found.first)), found.second); },
            [this](const Failure& failure) { m_pane->showFailure(failure); });
    }

    /// As preview(), and `show` returns a Conclusion.
    template <typename Work, typename Show>
    void act(Work work, const Show& show) {
        m_job.start(
            m_session, std::move(work),
            [this, show](auto&& result) { enterDone(show(std::forward<decltype(result)>(result))); },
            [this](const Failure& failure) { enterFailed(failure); });
    }

    /// After some of the preview has been left out, or put back.
    void revise(const Outlook& outlook);

    /// Withdraws the preview, and says what it takes to get one.
    void awaitInput(const QString& title, const QString& text);

    Workspace& workspace() const { return *m_workspace; }
    /// Makes room for a list.
    void enlarge() { resize(size() * 1.25); }
    /// For a preview of a few lines.
    void shorten() { resize(width(), height() * 4 / 5); }
    /// For the preview's widgets.
    QBoxLayout* body() const { return m_body; }
    /// Above the preview, for what it depends on.
    void addInput(QWidget* widget);
    /// Above the reason, for a further answer.
    void addQuestion(const QString& label, QWidget* field);

private:
    enum class Stage { Previewing, Blocked, Ready, Acting, Done };

    void layOut(const QString& title);
    void enterPreviewing(const QString& waitingText);
    void enterReady(const Outlook& outlook, bool live);
    void enterDone(Conclusion conclusion);
    void enterFailed(const Failure& failure);
    void enter(Stage stage);
    QString whatIsMissing() const;
    void updateConfirm();
    void confirm();
    void showProgress(const workflows::Progress& progress);

    Workspace* m_workspace;
    std::shared_ptr<workflows::Session> m_session;
    Stage m_stage = Stage::Previewing;
    bool m_live = false;
    std::function<void(Workspace&, QWidget*)> m_onNext;

    QBoxLayout* m_inputs;
    QBoxLayout* m_body;
    StatePane* m_pane;
    QLabel* m_where = muted(plainLabel());
    Notice* m_summary = new Notice;
    Notice* m_refusal = new Notice;
    QWidget* m_answers = new QWidget;
    QFormLayout* m_form;
    QLineEdit* m_reason;
    QLineEdit* m_typed;
    QProgressBar* m_progress;
    QLabel* m_hint = muted(paragraph());
    QPushButton* m_confirm = primary(button("confirm", {}));
    QPushButton* m_next = primary(button("next", {}));
    QPushButton* m_close = button("close", {});
    Job m_job;
};

} // namespace readerdesk::ui
