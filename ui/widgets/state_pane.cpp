#include "ui/widgets/state_pane.h"

#include "ui/widgets/page.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QProgressBar>
#include <QStackedLayout>

namespace readerdesk::ui {
namespace {

QProgressBar* thinProgressBar(const QString& objectName, int height) {
    auto* bar = named(new QProgressBar, objectName, StatePane::tr("Progress"));
    bar->setTextVisible(false);
    bar->setFixedHeight(height);
    bar->setRange(0, 0);
    return bar;
}

} // namespace

StatePane::StatePane(QWidget* content, QWidget* parent)
    : QWidget(parent), m_stack(new QStackedLayout), m_reloading(thinProgressBar("reloading", 4)),
      m_progress(thinProgressBar("progress", 8)) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_outOfDate);
    layout->addLayout(m_stack, 1);
    m_stack->addWidget(content);
    m_stack->addWidget(buildMessage());
    m_reloading->setParent(this); // It floats over the content, so that nothing jumps

    connect(m_outOfDate, &Notice::clicked, this, &StatePane::retryRequested);
    connect(m_button, &QPushButton::clicked, this,
            [this] { emit m_state == State::Loading ? cancelRequested() : retryRequested(); });
    showContent();
}

QWidget* StatePane::buildMessage() {
    for (QLabel* label : {m_title, m_text}) {
        label->setAlignment(Qt::AlignCenter);
        label->setWordWrap(true);
    }
    m_title->setObjectName("stateTitle");
    m_text->setObjectName("stateText");
    m_progress->setFixedWidth(240);
    m_button->setAutoDefault(false);

    auto* column = new QVBoxLayout;
    column->setSpacing(partSpacing);
    column->addStretch(2);
    column->addWidget(m_mark, 0, Qt::AlignHCenter);
    column->addWidget(m_title);
    column->addWidget(m_text);
    column->addWidget(m_progress, 0, Qt::AlignHCenter);
    column->addWidget(m_button, 0, Qt::AlignHCenter);
    column->addStretch(3);

    auto* message = new QWidget;
    auto* row = new QHBoxLayout(message);
    row->addStretch(1);
    row->addLayout(column, 5);
    row->addStretch(1);
    return message;
}

void StatePane::follow(Job& job) {
    connect(&job, &Job::progressed, this, &StatePane::showProgress);
    connect(this, &StatePane::cancelRequested, &job, &Job::cancel);
}

void StatePane::showContent() {
    present(State::Content, {}, {}, {}, {});
}

void StatePane::showEmpty(const QString& title, const QString& text, const QString& buttonText,
                          std::optional<Tone> tone) {
    present(State::Empty, tone, title, text, buttonText);
}

void StatePane::showLoading(const QString& title) {
    m_readingSince = fromDateTime(QDateTime::currentDateTimeUtc());
    m_progress->setRange(0, 0);
    present(State::Loading, {}, title, {}, tr("Cancel"));
}

void StatePane::showReloading(const QString& title) {
    if (m_state != State::Content) {
        showLoading(title);
        return;
    }
    m_readingSince = fromDateTime(QDateTime::currentDateTimeUtc());
    m_outOfDate->clear();
    m_reloading->resize(width(), m_reloading->height());
    m_reloading->raise();
    m_reloading->show();
}

void StatePane::showProgress(const workflows::Progress& progress) {
    if (m_state == State::Loading) {
        constexpr int steps = 1000;
        m_text->setText(progress.text);
        m_progress->setMaximum(progress.total > 0 ? steps : 0);
        m_progress->setValue(progress.total > 0 ? std::min(progress.done, progress.total) * steps / progress.total : 0);
    }
}

void StatePane::showFailure(const Failure& failure) {
    if (failure.isCancellation()) {
        present(State::Failed, {}, tr("Cancelled"), {}, tr("Start again"));
    } else {
        present(State::Failed, Tone::Problem, tr("That did not work"), failure.message, tr("Retry"));
    }
}

void StatePane::showOutOfDate(const QString& text) {
    if (m_state == State::Content) {
        m_outOfDate->set(Tone::Neutral, text.isEmpty() ? tr("Something has changed since this was read.") : text,
                         tr("Refresh"));
    }
}

QString StatePane::message() const {
    return (m_title->text() + '\n' + m_text->text()).trimmed();
}

void StatePane::present(State state, std::optional<Tone> tone, const QString& title, const QString& text,
                        const QString& buttonText) {
    m_state = state;
    m_outOfDate->clear();
    m_reloading->hide();
    m_mark->setVisible(tone.has_value());
    m_mark->setTone(tone.value_or(Tone::Neutral));
    m_title->setText(title);
    m_text->setText(text);
    m_progress->setVisible(state == State::Loading);
    m_button->setText(buttonText);
    m_button->setHidden(buttonText.isEmpty());
    primary(m_button, state == State::Empty);
    m_stack->setCurrentIndex(state == State::Content ? 0 : 1);
    if (state == State::Loading || state == State::Failed) {
        m_readAt.reset();
    } else if (m_readingSince) {
        m_readAt = std::exchange(m_readingSince, {});
    }
    tellPage();
}

void StatePane::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    tellPage();
}

void StatePane::tellPage() {
    for (QWidget* above = parentWidget(); above != nullptr; above = above->parentWidget()) {
        if (auto* page = qobject_cast<Page*>(above)) {
            emit page->readingChanged();
        }
    }
}

} // namespace readerdesk::ui
