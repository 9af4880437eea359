#include "ui/desk/note_dialog.h"

#include "models/core/text.h"
#include "models/workflows/desk/notes.h"
#include "models/workflows/session/guards.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QPlainTextEdit>

namespace readerdesk::ui {

NoteDialog::NoteDialog(Workspace& workspace, QWidget* parent, Addressee whom)
    : QDialog(parent), m_workspace(&workspace), m_whom(std::move(whom)),
      m_text(named(new QPlainTextEdit, "noteText", tr("The note"))),
      m_save(primary(button("confirm", tr("Add the note")))) {
    named(this, "noteDialog", tr("Add a note"));
    setWindowTitle(tr("Add a note"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_text->setTabChangesFocus(true);
    m_text->setPlaceholderText(tr("What should the next person know?"));
    m_save->setDefault(true);
    QPushButton* cancel = button("close", tr("Cancel"));

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(m_hint, 1);
    buttons->addWidget(m_save);
    buttons->addWidget(cancel);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(pageMargin, pageMargin, pageMargin, pageMargin);
    layout->setSpacing(partSpacing);
    layout->addWidget(heading(tr("Add a note")));
    layout->addWidget(paragraph(m_whom.name));
    layout->addWidget(m_text, 1);
    layout->addWidget(muted(paragraph(tr("Your team sees it, and the reader does not. It can never be changed or "
                                         "removed, so leave out card numbers and passwords."))));
    layout->addWidget(m_trouble);
    layout->addLayout(buttons);
    resize(fontMetrics().horizontalAdvance('0') * 70, fontMetrics().height() * 20);

    pressOnCtrlEnter(m_save);
    connect(m_save, &QPushButton::clicked, this, &NoteDialog::save);
    connect(cancel, &QPushButton::clicked, this, &NoteDialog::reject);
    connect(m_text, &QPlainTextEdit::textChanged, this, &NoteDialog::updateControls);
    connect(&m_job, &Job::runningChanged, this, &NoteDialog::updateControls);
    updateControls();
    m_text->setFocus();
}

void NoteDialog::reject() {
    if (!m_job.isRunning()) {
        QDialog::reject();
    }
}

void NoteDialog::updateControls() {
    const qsizetype length = m_text->toPlainText().trimmed().size();
    const bool tooLong = length > workflows::maxReasonLength;
    const QString keys = QKeySequence(Qt::CTRL | Qt::Key_Return).toString(QKeySequence::NativeText);
    m_hint->setText(tooLong ? tr("Too long: %1 of at most %2 characters.").arg(length).arg(workflows::maxReasonLength)
                    : m_job.isRunning() ? tr("Saving…")
                                        : tr("%1 adds it.").arg(keys));
    m_text->setReadOnly(m_job.isRunning());
    m_save->setEnabled(length > 0 && !tooLong && !m_job.isRunning());
}

void NoteDialog::save() {
    m_text->setFocus();
    m_trouble->clear();
    m_job.start(
        m_workspace->session(),
        [whom = m_whom, text = m_text->toPlainText()](workflows::Context& context) {
            return workflows::addNote(context, whom, text);
        },
        [this](const Action& /*note*/) {
            accept();
            m_workspace->say(tr("Added the note"));
            m_workspace->announceDataChanged();
        },
        [this](const Failure& failure) { m_trouble->set(Tone::Problem, failure.message); });
}

} // namespace readerdesk::ui
