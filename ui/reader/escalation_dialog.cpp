#include "ui/reader/escalation_dialog.h"

#include "models/core/files.h"
#include "models/wording/phrases.h"
#include "models/wording/reader/escalation.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QFileDialog>
#include <QFontDatabase>
#include <QPlainTextEdit>

namespace readerdesk::ui {

EscalationDialog::EscalationDialog(Workspace& workspace, const Report& report, QWidget* parent)
    : QDialog(parent), m_workspace(&workspace), m_text(named(new QPlainTextEdit, "escalation", tr("The summary"))),
      m_notice(new Notice) {
    named(this, "escalationDialog", tr("Escalate"));
    setWindowTitle(tr("Escalate"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_text->setTabChangesFocus(true);
    m_text->setPlaceholderText(tr("Writing the summary…"));

    QPushButton* copy = button("copy", tr("Copy"));
    QPushButton* save = button("save", tr("Save…"));
    QPushButton* close = button("close", tr("Close"));
    auto* buttons = new QHBoxLayout;
    buttons->addStretch(1);
    for (QPushButton* each : {copy, save, close}) {
        each->setEnabled(each == close);
        buttons->addWidget(each);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(pageMargin, pageMargin, pageMargin, pageMargin);
    layout->setSpacing(partSpacing);
    layout->addWidget(heading(tr("A summary for an engineer")));
    layout->addWidget(
        muted(paragraph(tr("Nothing is sent: copy or save it for your tracker. It names the reader by id alone, and "
                           "‹…› stands for text that could be personal. You can add to it."))));
    layout->addWidget(m_text, 1);
    layout->addWidget(m_notice);
    layout->addLayout(buttons);
    resize(fontMetrics().horizontalAdvance('0') * 110, fontMetrics().height() * 32);

    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(save, &QPushButton::clicked, this,
            [this, name = "reader-" + report->facts.stored.reader.id.text().left(8) + ".md"] { askWhereToSave(name); });
    connect(copy, &QPushButton::clicked, this, [this] {
        QApplication::clipboard()->setText(m_text->toPlainText());
        m_workspace->say(tr("Copied the summary for an engineer"));
        accept();
    });

    const QString where =
        distinct({workspace.session()->configuration.environment, report->live ? tr("live mode") : tr("test mode")})
            .join(", ");
    m_job.startPlain(
        [report, where](const std::stop_token&) {
            return escalationSummary(report->facts, report->verdict, report->timeline, where);
        },
        [this, copy, save](const QString& summary) {
            m_text->setPlainText(summary);
            copy->setEnabled(true);
            save->setEnabled(true);
            copy->setDefault(true);
            copy->setFocus();
        },
        [this](const Failure& failure) { m_notice->set(Tone::Problem, failure.message); });
}

void EscalationDialog::saveTo(const QString& path) {
    m_job.startPlain(
        [path, text = m_text->toPlainText(),
         own = m_workspace->session()->configuration.ownFiles](const std::stop_token&) {
            requireExportable(path, own);
            writeFile(path, text.toUtf8());
            return path;
        },
        [this](const QString& saved) {
            m_workspace->say(tr("Saved the summary to %1").arg(QDir::toNativeSeparators(saved)));
            accept();
        },
        [this](const Failure& failure) { m_notice->set(Tone::Problem, failure.message); });
}

void EscalationDialog::askWhereToSave(const QString& suggestedName) {
    auto* dialog = new QFileDialog(this, tr("Save the summary"), {}, tr("Markdown (*.md)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix("md");
    dialog->selectFile(suggestedName);
    connect(dialog, &QFileDialog::fileSelected, this, &EscalationDialog::saveTo);
    dialog->open();
}

} // namespace readerdesk::ui
