#include "ui/desk/escalation_dialog.h"

#include "models/core/files.h"
#include "models/core/text.h"
#include "models/wording/desk/desk_text.h"
#include "models/wording/reader/escalation.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QFileDialog>
#include <QFontDatabase>
#include <QPlainTextEdit>
#include <QTimer>

namespace readerdesk::ui {
namespace {

struct EscalationPreview {
    workflows::DeskCase seen;
    QString summary;
    std::optional<Failure> blocked;
    bool alerts = false;
};

EscalationPreview previewOfEscalation(workflows::Context& context, const QString& query, Report report) {
    const QString where =
        distinct({context.configuration().environment, context.isLive() ? Tr::tr("live mode") : Tr::tr("test mode")})
            .join(", ");
    const bool alerts = workflows::hasAlertWebhook(context);
    if (!report) {
        const workflows::Whom whom = workflows::searchFor(context, query);
        if (!whom.found) {
            const workflows::DeskCase seen = workflows::caseOfStranger(context, whom);
            return {seen, strangerSummary(seen.whom, seen.verdict, context.now(), where),
                    whyCannotAct(context.installation(), Role::Support), alerts};
        }
        report = std::make_shared<workflows::ReaderReport>(
            workflows::verifyReader(context, workflows::openReader(context, *whom.found), workflows::Depth::Verdict));
    }
    return {workflows::caseOf(*report), escalationSummary(report->facts, report->verdict, report->timeline, where),
            whyCannotAct(report->installation, Role::Support), alerts};
}

} // namespace

EscalationDialog::EscalationDialog(Workspace& workspace, QWidget* parent, QString query, Report verified)
    : ActionDialog(workspace, parent, "escalationDialog", tr("Escalate")), m_query(std::move(query)),
      m_verified(std::move(verified)), m_text(named(new QPlainTextEdit, "escalation", tr("The summary"))),
      m_copy(button("copy", tr("Copy"))) {
    m_text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_text->setTabChangesFocus(true);
    QPushButton* save = button("save", tr("Save…"));
    auto* row = new QHBoxLayout;
    row->addWidget(muted(paragraph(tr("A summary for your tracker. ‹…› stands for text that could be personal."))), 1);
    for (QPushButton* each : {m_copy, save}) {
        each->setAutoDefault(false);
        row->addWidget(each);
    }
    body()->addWidget(m_about);
    body()->addLayout(row);
    body()->addWidget(m_text, 1);
    body()->addWidget(m_notice);

    connect(save, &QPushButton::clicked, this, &EscalationDialog::askWhereToSave);
    connect(m_copy, &QPushButton::clicked, this, [this] {
        QApplication::clipboard()->setText(m_text->toPlainText());
        handedOver(tr("Copied the summary for an engineer"));
    });
}

void EscalationDialog::startPreview() {
    preview(
        tr("Checking the verdict…"),
        [query = m_query, report = std::exchange(m_verified, {})](workflows::Context& context) {
            return previewOfEscalation(context, query, report);
        },
        [this](const EscalationPreview& found) {
            m_seen = found.seen;
            m_canEscalate = !found.blocked;
            m_about->setText(m_seen.whom.name + '\n' + m_seen.verdict.headline);
            m_text->setPlainText(found.summary);
            // Where there is a reason to give, words typed here would seem to go with it.
            m_text->setReadOnly(m_canEscalate);
            if (found.blocked) {
                m_copy->setAutoDefault(true);
                QTimer::singleShot(0, m_copy, [this] { m_copy->setFocus(); });
                return Outlook{Tone::Neutral, tr("Nothing is sent: copy or save the summary, and pass it on yourself."),
                               QString(), found.blocked};
            }
            return Outlook{Tone::Neutral, escalatePreviewText(m_seen.open, found.alerts, workspace().zone()),
                           m_seen.open ? tr("Add the note") : tr("Escalate")};
        });
}

void EscalationDialog::startActing(const workflows::Approval& approval) {
    act([seen = m_seen, approval, zone = workspace().zone()](
            workflows::Context& context) { return workflows::escalate(context, seen, approval, zone); },
        [](const workflows::Escalated& done) {
            return Conclusion{done.alertTrouble.isEmpty() ? Tone::Good : Tone::Warning, done.text};
        });
}

void EscalationDialog::handedOver(const QString& said) {
    if (m_canEscalate) {
        m_notice->set(Tone::Good, said);
    } else {
        workspace().say(said);
        accept();
    }
}

void EscalationDialog::saveTo(const QString& path) {
    m_saving.startPlain(
        [path, text = m_text->toPlainText(),
         own = workspace().session()->configuration.ownFiles](const std::stop_token&) {
            requireExportable(path, own);
            writeFile(path, text.toUtf8());
            return path;
        },
        [this](const QString& saved) {
            handedOver(tr("Saved the summary to %1").arg(QDir::toNativeSeparators(saved)));
        },
        [this](const Failure& failure) { m_notice->set(Tone::Problem, failure.message); });
}

void EscalationDialog::askWhereToSave() {
    const Addressee& whom = m_seen.whom;
    auto* dialog = new QFileDialog(this, tr("Save the summary"), {}, tr("Markdown (*.md)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix("md");
    dialog->selectFile((whom.readerId.isEmpty() ? whom.customerId : "reader-" + whom.readerId.text().left(8)) + ".md");
    connect(dialog, &QFileDialog::fileSelected, this, &EscalationDialog::saveTo);
    dialog->open();
}

} // namespace readerdesk::ui
