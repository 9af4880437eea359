#include "ui/desk/reply_dialog.h"

#include "models/core/text.h"
#include "models/settings/reply_templates.h"
#include "models/wording/desk/reply_text.h"
#include "ui/widgets/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QShortcut>

namespace readerdesk::ui {
namespace {

constexpr const char* replyMark = "application/x-readerdesk-reply";

} // namespace

ReplyDialog::ReplyDialog(Workspace& workspace, QWidget* parent, ReplyTopic topic)
    : QDialog(parent), m_workspace(&workspace), m_topic(std::move(topic)),
      m_language(named(new QComboBox, "replyLanguage", tr("Language"))),
      m_text(named(new QPlainTextEdit, "replyText", tr("The reply"))), m_copy(primary(button("confirm", tr("Copy")))) {
    named(this, "replyDialog", tr("Reply"));
    setWindowTitle(tr("Reply"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_text->setTabChangesFocus(true);
    m_copy->setDefault(true);
    QPushButton* cancel = button("close", tr("Cancel"));
    const ReplySettings& settings = workspace.session()->configuration.replies;
    for (const QString& language : distinct(QStringList{settings.language} + replyLanguages(settings.folder))) {
        m_language->addItem(languageText(language), language);
    }
    m_language->setHidden(m_language->count() < 2);

    auto* top = new QHBoxLayout;
    top->addWidget(heading(tr("Reply")), 1);
    top->addWidget(m_language);
    auto* buttons = new QHBoxLayout;
    const QString keys = QKeySequence(Qt::CTRL | Qt::Key_Return).toString(QKeySequence::NativeText);
    buttons->addWidget(muted(paragraph(tr("Change what you like. %1 copies it.").arg(keys))), 1);
    buttons->addWidget(m_copy);
    buttons->addWidget(cancel);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(pageMargin, pageMargin, pageMargin, pageMargin);
    layout->setSpacing(partSpacing);
    layout->addLayout(top);
    layout->addWidget(paragraph(m_topic.about));
    layout->addWidget(m_caution);
    layout->addWidget(m_text, 1);
    layout->addLayout(buttons);
    resize(fontMetrics().horizontalAdvance('0') * 76, fontMetrics().height() * 28);

    pressOnCtrlEnter(m_copy);
    connect(new QShortcut(replyKeys, this), &QShortcut::activated, m_copy, &QPushButton::click);
    connect(m_copy, &QPushButton::clicked, this, &ReplyDialog::copy);
    connect(cancel, &QPushButton::clicked, this, &ReplyDialog::reject);
    connect(m_language, &QComboBox::currentIndexChanged, this, &ReplyDialog::write);
    connect(m_text, &QPlainTextEdit::textChanged, this, [this] { m_copy->setEnabled(!m_text->document()->isEmpty()); });
    m_copy->setEnabled(false);
    write();
    m_text->document()->clearUndoRedoStacks();
    m_text->setFocus();
}

void ReplyDialog::write() {
    try {
        const ReplyTemplates templates = readReplyTemplates(m_workspace->session()->configuration.replies.folder,
                                                            m_language->currentData().toString());
        const ReplyDraft draft = writeReply(m_topic.outline, templates, m_workspace->zone());
        // As an edit, so that Undo brings back what the agent had typed.
        m_text->selectAll();
        m_text->insertPlainText(draft.text);
        m_text->moveCursor(QTextCursor::Start);
        m_caution->set(Tone::Warning, draft.caution);
    } catch (const Failure& failure) {
        m_caution->set(Tone::Problem, failure.message);
    }
}

void ReplyDialog::copy() {
    auto* reply = new QMimeData;
    reply->setText(m_text->toPlainText());
    reply->setData(replyMark, "1");
    QApplication::clipboard()->setMimeData(reply);
    m_workspace->say(tr("Copied the reply"));
    accept();
}

QPushButton* replyButton() {
    QPushButton* made = button("reply", Tr::tr("Reply…"));
    setPlainToolTip(
        made, Tr::tr("A draft to send to them (%1)").arg(QKeySequence(replyKeys).toString(QKeySequence::NativeText)));
    return made;
}

void withdrawReply() {
    if (const QMimeData* held = QApplication::clipboard()->mimeData(); held && held->hasFormat(replyMark)) {
        QApplication::clipboard()->clear();
    }
}

} // namespace readerdesk::ui
