#include "ui/reader/reader_view.h"

#include "models/items/roles.h"
#include "models/wording/phrases.h"
#include "models/wording/reader/reply.h"
#include "ui/actions/actions.h"
#include "ui/reader/escalation_dialog.h"
#include "ui/reader/link_button.h"
#include "ui/reader/timeline_pane.h"
#include "ui/reader/verdict_card.h"
#include "ui/widgets/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QMenu>
#include <QShortcut>
#include <QToolTip>

namespace readerdesk::ui {

ReaderView::ReaderView(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(&workspace), m_name(heading({}, 1.2)), m_about(muted(plainLabel())),
      m_copyReply(button("copyReply", tr("Copy reply"))), m_escalate(button("escalate", tr("Escalate…"))),
      m_menu(named(new QMenu(this), "readerMenu", tr("More for this reader"))), m_verdict(new VerdictCard),
      m_timeline(new TimelinePane(workspace)) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(partSpacing);
    layout->addLayout(buildHeader());
    layout->addWidget(m_verdict);
    layout->addWidget(m_timeline, 1);

    auto* nextStep = new QShortcut(this);
    nextStep->setKeys({Qt::CTRL | Qt::Key_Return, Qt::CTRL | Qt::Key_Enter});
    connect(nextStep, &QShortcut::activated, m_verdict, &VerdictCard::takeNextStep);
    connect(new QShortcut(Qt::CTRL | Qt::Key_T, this), &QShortcut::activated, m_timeline, &TimelinePane::focusRows);
    connect(m_copyReply, &QPushButton::clicked, this, &ReaderView::copyReply);
    connect(m_escalate, &QPushButton::clicked, this, [this] { take(Offer::Step::Escalate); });
    connect(&workspace, &Workspace::zoneChanged, this,
            [this] { m_verdict->setReport(m_report, !isVerified(), m_workspace->zone()); });
    connect(m_verdict, &VerdictCard::stepChosen, this, &ReaderView::take);
    connect(m_verdict, &VerdictCard::entryChosen, this, [this](const QString& key) {
        m_timeline->showEntry(key);
        m_timeline->focusRows();
    });
}

QBoxLayout* ReaderView::buildHeader() {
    m_name->setObjectName("readerName");
    m_about->setObjectName("readerAbout");
    for (QLabel* label : {m_name, m_about}) {
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        label->setMinimumWidth(1);
    }
    m_escalate->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_E);
    const auto explain = [](QPushButton* each, const QString& text, const QKeySequence& keys) {
        setPlainToolTip(each, tr("%1 (%2)").arg(text, keys.toString(QKeySequence::NativeText)));
    };
    explain(m_copyReply, tr("Copies a draft to send to the reader"), copyReplyKeys);
    explain(m_escalate, tr("A summary for an engineer, with personal details masked"), m_escalate->shortcut());
    QPushButton* more = button("more", tr("More"));
    more->setMenu(m_menu);
    m_menu->setToolTipsVisible(true);

    auto* header = new QHBoxLayout;
    header->addWidget(m_name);
    header->addSpacing(4);
    header->addWidget(m_about, 1);
    for (QPushButton* each : {m_copyReply, m_escalate, more}) {
        header->addWidget(each);
    }
    return header;
}

void ReaderView::startAfresh(const QString& soughtId) {
    m_soughtId = soughtId;
    m_timeline->startAfresh();
}

void ReaderView::setReport(Report report, bool checking) {
    m_report = std::move(report);
    const StoredFacts& stored = m_report->facts.stored;
    m_name->setText(stored.reader.name());
    m_about->setText(distinct(QStringList{m_report->verdict.planName} + stored.ownCustomers()).join("  ·  "));
    // Either would otherwise go out half checked, a moment before the answer.
    m_copyReply->setEnabled(!checking);
    m_escalate->setEnabled(!checking);
    fillMenu();
    m_verdict->setReport(m_report, checking, m_workspace->zone());
    m_timeline->setReport(m_report, keyToSelect());
}

/// What was searched for, or else the cause of the trouble.
QString ReaderView::keyToSelect() const {
    const Verdict& verdict = m_report->verdict;
    QString cause = verdict.cause == Cause::Healthy ? QString() : verdict.evidence.value(0);
    if (verdict.cause == Cause::ChangedOutsideBilling) {
        // No event is to blame, so the subscription's latest entry says more.
        cause = verdict.explainedId;
    }
    for (const QString& id : {m_soughtId, cause}) {
        if (const TimelineEntry* entry = entryAbout(m_report->timeline, id)) {
            return entry->key;
        }
    }
    return {};
}

void ReaderView::fillMenu() {
    const StoredFacts& stored = m_report->facts.stored;
    const QString readerId = stored.reader.id.text();
    const auto addGuarded = [this](const QString& name, const QString& text, Role role,
                                   const std::function<void()>& run) {
        const std::optional<Failure> refusal = whyCannotAct(m_report->installation, role);
        QAction* action = m_menu->addAction(withoutMnemonics(text), this, run);
        action->setObjectName(name);
        action->setEnabled(!refusal);
        action->setToolTip(refusal ? items::plainToolTip(refusal->message) : QString());
    };
    m_menu->clear();
    m_menu->addAction(tr("Check again"), this, &ReaderView::refreshWanted);
    addGuarded("reconcile", tr("Reconcile with Stripe…"), Role::Support, [this] { take(Offer::Step::Reconcile); });
    addGuarded("link", tr("Link a Stripe customer…"), Role::Engineer,
               [this, readerId] { askToLink(*m_workspace, this, readerId); });
    for (const QString& customer : stored.linkedCustomers) {
        addGuarded("unlink", tr("Unlink %1…").arg(customer), Role::Engineer,
                   [this, readerId, customer] { askToUnlink(*m_workspace, this, readerId, customer); });
    }
    m_menu->addSeparator();
    for (const QString& customer : stored.ownCustomers()) {
        m_menu->addAction(withoutMnemonics(tr("Open %1 in Stripe").arg(customer)), this,
                          [customer, live = m_report->live] { openAtStripe(customer, live); });
    }
    m_menu->addAction(tr("Copy the reader's id"), this, [this, readerId] {
        QApplication::clipboard()->setText(readerId);
        m_workspace->say(tr("Copied"));
    });
}

void ReaderView::take(Offer::Step step) {
    const Verdict& verdict = m_report->verdict;
    const QString readerId = m_report->facts.stored.reader.id.text();
    switch (step) {
    case Offer::Step::Resend: askToResend(*m_workspace, this, verdict.eventsToResend); break;
    case Offer::Step::Reconcile: askToReconcile(*m_workspace, this, readerId); break;
    case Offer::Step::Link: askToLink(*m_workspace, this, readerId, verdict.customerToLink); break;
    case Offer::Step::Escalate: (new EscalationDialog(*m_workspace, m_report, this))->open(); break;
    case Offer::Step::CopyReply: copyReply(); break;
    case Offer::Step::CheckAgain: emit refreshWanted(); break;
    }
}

bool ReaderView::isVerified() const {
    return m_copyReply->isEnabled();
}

void ReaderView::withdrawReply() {
    if (QApplication::clipboard()->text() == std::exchange(m_copiedReply, {})) {
        QApplication::clipboard()->clear();
    }
}

void ReaderView::copyReply() {
    const QString draft = m_copiedReply = replyDraft(m_report->verdict, m_report->facts, m_workspace->zone());
    QApplication::clipboard()->setText(draft);
    m_workspace->say(tr("Copied a draft reply. Read it over before you send it."));
    QToolTip::showText(m_copyReply->mapToGlobal(m_copyReply->rect().bottomLeft()),
                       items::plainToolTip(tr("Copied:") + "\n\n" + draft.trimmed()), m_copyReply);
}

} // namespace readerdesk::ui
