#include "ui/actions/action_dialog.h"

#include "ui/widgets/theme.h"

#include <QFormLayout>
#include <QLineEdit>
#include <QProgressBar>
#include <spdlog/spdlog.h>

namespace readerdesk::ui {
namespace {

constexpr QLatin1StringView liveWord("LIVE");

} // namespace

ActionDialog::ActionDialog(Workspace& workspace, QWidget* parent, const QString& objectName, const QString& title)
    : QDialog(parent), m_workspace(&workspace), m_session(workspace.session()), m_inputs(new QVBoxLayout),
      m_body(new QVBoxLayout), m_form(new QFormLayout(m_answers)),
      m_reason(named(new QLineEdit, "reason", tr("Reason"))),
      m_typed(named(new QLineEdit, "liveConfirmation", tr("Type %1 to confirm").arg(liveWord))),
      m_progress(named(new QProgressBar, "actionProgress", tr("Progress"))) {
    named(this, objectName, title);
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);

    auto* content = new QWidget;
    m_body->setContentsMargins({});
    content->setLayout(m_body);
    m_pane = new StatePane(content);
    m_pane->follow(m_job);
    layOut(title);

    connect(m_pane, &StatePane::retryRequested, this, [this] { startPreview(); });
    connect(m_summary, &Notice::clicked, this, [this] { startPreview(); });
    connect(&m_job, &Job::progressed, this, &ActionDialog::showProgress);
    connect(m_reason, &QLineEdit::textChanged, this, &ActionDialog::updateConfirm);
    connect(m_typed, &QLineEdit::textChanged, this, &ActionDialog::updateConfirm);
    connect(m_reason, &QLineEdit::returnPressed, this, [this] {
        if (m_live && m_typed->text().isEmpty()) {
            m_typed->setFocus();
        }
    });
    connect(m_confirm, &QPushButton::clicked, this, &ActionDialog::confirm);
    pressOnCtrlEnter(m_confirm);
    connect(m_close, &QPushButton::clicked, this, &ActionDialog::reject);
    connect(m_next, &QPushButton::clicked, this, [this] {
        if (const auto next = std::exchange(m_onNext, {})) {
            accept();
            next(*m_workspace, parentWidget());
        }
    });
}

void ActionDialog::layOut(const QString& title) {
    m_summary->setObjectName("summary");
    m_refusal->setObjectName("refusal");
    m_hint->setObjectName("hint");
    m_reason->setMaxLength(workflows::maxReasonLength);
    m_reason->setPlaceholderText(tr("The ticket's number, or a few words. It is recorded with your login."));
    m_typed->setPlaceholderText(tr("This changes live data. Type %1 to go on.").arg(liveWord));
    m_form->setContentsMargins({});
    m_form->addRow(tr("&Reason"), m_reason);
    m_form->addRow(tr("&Confirm"), m_typed);
    m_progress->setTextVisible(false);
    m_progress->setFixedSize(120, 8);

    auto* top = new QHBoxLayout;
    top->addWidget(heading(title), 1);
    top->addWidget(m_where);
    // Close keeps the last place, so that the second half of a double click on Confirm never lands on it.
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(m_progress);
    bottom->addWidget(m_hint, 1);
    for (QPushButton* each : {m_confirm, m_next, m_close}) {
        each->setAutoDefault(each != m_confirm);
        bottom->addWidget(each);
    }

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(pageMargin, pageMargin, pageMargin, pageMargin);
    layout->setSpacing(partSpacing);
    layout->addLayout(top);
    layout->addLayout(m_inputs);
    layout->addWidget(m_summary);
    layout->addWidget(m_pane, 1);
    layout->addWidget(m_refusal);
    layout->addWidget(m_answers);
    layout->addLayout(bottom);
    resize(fontMetrics().horizontalAdvance('0') * 92, fontMetrics().height() * 35);
}

void ActionDialog::begin() {
    startPreview();
    open();
}

void ActionDialog::reject() {
    if (m_stage == Stage::Acting) {
        m_job.cancel();
        m_hint->setText(tr("Stopping…"));
    } else {
        QDialog::reject();
    }
}

void ActionDialog::revise(const Outlook& outlook) {
    m_summary->set(outlook.tone, outlook.text);
    m_confirm->setText(outlook.confirmText);
    enter(outlook.blocked || outlook.confirmText.isEmpty() ? Stage::Blocked : Stage::Ready);
}

void ActionDialog::awaitInput(const QString& title, const QString& text) {
    m_job.drop();
    enterPreviewing({});
    m_pane->showEmpty(title, text);
}

void ActionDialog::addInput(QWidget* widget) {
    m_inputs->addWidget(widget);
}

void ActionDialog::addQuestion(const QString& label, QWidget* field) {
    m_form->insertRow(0, label, field);
    setTabOrder(field, m_reason);
}

void ActionDialog::enterPreviewing(const QString& waitingText) {
    m_summary->clear();
    m_refusal->clear();
    m_typed->clear();
    m_pane->showLoading(waitingText);
    enter(Stage::Previewing);
}

void ActionDialog::enterReady(const Outlook& outlook, bool live) {
    m_live = live;
    const QString mode = live ? tr("Live mode") : tr("Test mode");
    const QString& environment = m_session->configuration.environment;
    m_where->setText(environment.isEmpty() ? mode : environment + " · " + mode);
    m_form->setRowVisible(m_typed, live);
    m_pane->showContent();
    if (outlook.blocked) {
        m_refusal->set(Tone::Warning, tr("This is only a preview. %1").arg(outlook.blocked->message));
    }
    revise(outlook);
    (m_stage == Stage::Ready ? static_cast<QWidget*>(m_reason) : m_close)->setFocus();
}

void ActionDialog::enterDone(Conclusion conclusion) {
    m_summary->set(conclusion.tone, conclusion.text);
    m_onNext = std::move(conclusion.next);
    m_next->setText(conclusion.nextText);
    enter(Stage::Done);
    (m_onNext ? m_next : m_close)->setFocus();
    m_workspace->announceDataChanged();
}

void ActionDialog::enterFailed(const Failure& failure) {
    spdlog::warn("action \"{}\": {}", objectName().toStdString(), nameOf(failure.code).code);
    enterDone({});
    // A connection can break after the commit, so only a guard's refusal is known to have changed nothing.
    const QString what = failure.isCancellation() ? tr("Stopped.") : failure.message;
    m_summary->set(failure.isCancellation() ? Tone::Warning : Tone::Problem,
                   failure.kind() == FailureKind::Failed
                       ? tr("%1 The Activity page shows whether anything was done.").arg(what)
                       : what,
                   tr("Preview again"));
}

void ActionDialog::enter(Stage stage) {
    m_stage = stage;
    const bool asking = stage == Stage::Ready || stage == Stage::Acting;
    m_answers->setVisible(asking);
    m_answers->setEnabled(stage == Stage::Ready);
    m_progress->setVisible(stage == Stage::Acting);
    m_progress->setRange(0, 0);
    m_confirm->setVisible(asking || (stage == Stage::Blocked && !m_confirm->text().isEmpty()));
    m_confirm->setDefault(stage == Stage::Ready);
    m_next->setVisible(stage == Stage::Done && m_onNext);
    m_close->setText(stage == Stage::Acting ? tr("Stop") : stage == Stage::Ready ? tr("Cancel") : tr("Close"));
    m_close->setAutoDefault(stage != Stage::Acting && stage != Stage::Previewing);
    updateConfirm();
}

QString ActionDialog::whatIsMissing() const {
    if (m_reason->text().trimmed().isEmpty()) {
        return tr("Give a reason to go on.");
    }
    if (m_live && m_typed->text().trimmed().compare(liveWord, Qt::CaseInsensitive) != 0) {
        return tr("Type %1 to go on.").arg(liveWord);
    }
    return {};
}

void ActionDialog::updateConfirm() {
    const QString missing = m_stage == Stage::Ready ? whatIsMissing() : QString();
    m_hint->setText(m_stage == Stage::Acting ? tr("Working…") : missing);
    m_confirm->setEnabled(m_stage == Stage::Ready && missing.isEmpty());
}

void ActionDialog::confirm() {
    if (m_stage == Stage::Ready && whatIsMissing().isEmpty()) {
        // Focus would otherwise fall to Stop, where a second press of the key would cancel the work.
        setFocus();
        enter(Stage::Acting);
        startActing({.reason = m_reason->text().trimmed(), .liveConfirmed = m_live});
    }
}

void ActionDialog::showProgress(const workflows::Progress& progress) {
    if (m_stage == Stage::Acting) {
        m_hint->setText(progress.text);
        m_progress->setMaximum(progress.total > 1 ? static_cast<int>(progress.total) : 0);
        m_progress->setValue(static_cast<int>(progress.done));
    }
}

} // namespace readerdesk::ui
