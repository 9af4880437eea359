#include "ui/desk/desk.h"

#include "models/core/text.h"
#include "models/wording/desk/desk_text.h"
#include "models/workflows/desk/escalate.h"
#include "ui/desk/closing.h"
#include "ui/desk/escalation_dialog.h"
#include "ui/desk/note_dialog.h"
#include "ui/widgets/sheet.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QTabWidget>

namespace readerdesk::ui {
namespace {

/// The Notes tab and the tooltip have the whole text.
void showBriefly(QLabel* label, const QString& text) {
    constexpr qsizetype longest = 260;
    const QString line = text.simplified();
    label->setText(line.size() > longest ? line.left(longest) + u'…' : line);
    setPlainToolTip(label, line.size() > longest ? text : QString());
}

QString withKeys(const QString& text, const QPushButton* button) {
    return Tr::tr("%1 (%2)").arg(text, button->shortcut().toString(QKeySequence::NativeText));
}

} // namespace

Desk::Desk(Workspace& workspace, QWidget* view)
    : QObject(view), m_workspace(&workspace), m_view(view), m_note(button("note", tr("Note…"))),
      m_escalate(button("escalate", tr("Escalate…"))), m_close(button("closeEscalation", tr("Close the escalation…"))),
      m_strip(named(new Card(view), "deskStrip", tr("From your team"))), m_noteRow(new QWidget),
      m_noteHeading(muted(paragraph())), m_noteText(paragraph()), m_escalationRow(new QWidget),
      m_escalationMark(new ToneMark(Tone::Neutral, 1.0)), m_escalationText(paragraph()),
      m_notes(named(new SheetView, "notes", tr("Notes"))) {
    m_note->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_N);
    m_escalate->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_E);
    m_close->setShortcut(closeEscalationKeys);
    setPlainToolTip(m_escalate, withKeys(tr("Ask the engineers to look"), m_escalate));
    setPlainToolTip(m_close, withKeys(tr("Take it off the queue, with an outcome"), m_close));
    buildStrip();

    connect(m_note, &QPushButton::clicked, this, [this] { (new NoteDialog(*m_workspace, m_view, m_whom))->open(); });
    connect(m_escalate, &QPushButton::clicked, this, &Desk::escalate);
    connect(m_close, &QPushButton::clicked, this, [this] { askToClose(*m_workspace, m_view, openEscalations()); });
    connect(&workspace, &Workspace::zoneChanged, this, &Desk::present);
    connect(&workspace, &Workspace::installationChanged, this, &Desk::present);
}

void Desk::buildStrip() {
    m_noteText->setObjectName("latestNote");
    m_escalationText->setObjectName("escalationState");
    auto* note = new QVBoxLayout(m_noteRow);
    note->setContentsMargins({});
    note->setSpacing(1);
    note->addWidget(m_noteHeading);
    note->addWidget(m_noteText);
    auto* escalation = new QHBoxLayout(m_escalationRow);
    escalation->setContentsMargins({});
    escalation->addWidget(m_escalationMark);
    escalation->addWidget(m_escalationText, 1);
    escalation->addWidget(m_close);
    auto* layout = new QVBoxLayout(m_strip);
    layout->setContentsMargins(14, 8, 14, 8);
    layout->addWidget(m_escalationRow);
    layout->addWidget(m_noteRow);
    m_strip->hide();
}

void Desk::addTabTo(QTabWidget* tabs) {
    m_tabs = tabs;
    m_notes->setViewportMargins(0, partSpacing, 0, 0);
    tabs->addTab(m_notes, tr("Notes"));
    connect(tabs, &QTabWidget::currentChanged, this, &Desk::fillTab);
}

void Desk::setReport(const Report& report, bool checking) {
    m_whom = Addressee::of(report->facts.stored.reader);
    m_verified = checking ? Report() : report;
    m_verdict = checking ? std::nullopt : std::optional(workflows::caseOf(*report).verdict);
    m_entries = deskEntriesIn(report->facts.stored.actions);
    present();
}

void Desk::setStranger(const Addressee& whom, const VerdictBrief& verdict, const QList<Action>& actions) {
    m_whom = whom;
    m_verdict = verdict;
    m_entries = deskEntriesIn(actions);
    if (const QList<Escalation> open = openEscalations(); !open.isEmpty()) {
        m_whom.customerId = open.first().asked.subject; // It may be another of their customers
    }
    present();
}

void Desk::escalate() {
    (new EscalationDialog(*m_workspace, m_view, m_whom.query(), m_verified))->begin();
}

QList<Escalation> Desk::openEscalations() const {
    QList<Escalation> open = escalationsIn(m_entries);
    open.removeIf([](const Escalation& each) { return each.closing.has_value(); });
    for (Escalation& each : open) {
        each.reader = Reader{.id = m_whom.readerId, .email = m_whom.name};
    }
    return open;
}

void Desk::present() {
    const QString whyNot = m_workspace->whyDisabled(Role::Support);
    m_note->setEnabled(whyNot.isEmpty());
    setPlainToolTip(m_note, whyNot.isEmpty() ? withKeys(tr("Leave a note for your team"), m_note) : whyNot);
    showLatestNote();
    showEscalation();
    m_strip->setHidden(m_noteRow->isHidden() && m_escalationRow->isHidden());
    const qsizetype count = notesIn(m_entries).size();
    m_tabs->setTabText(m_tabs->indexOf(m_notes), count == 0 ? tr("Notes") : tr("Notes (%1)").arg(count));
    fillTab();
}

void Desk::showLatestNote() {
    const QList<Action> notes = notesIn(m_entries);
    m_noteRow->setHidden(notes.isEmpty());
    if (!notes.isEmpty()) {
        m_noteHeading->setText(deskEntryHeading(notes.first(), m_workspace->zone()));
        showBriefly(m_noteText, notes.first().reason);
    }
}

void Desk::showEscalation() {
    const std::optional<Escalation> leading = leadingEscalation(m_entries);
    const bool waits = leading && !leading->closing;
    const bool mayClose = waits && m_workspace->whyDisabled(Role::Engineer).isEmpty();
    const bool fixed =
        waits && m_verdict && escalationState(leading->verdictThen(), *m_verdict) == EscalationState::Fixed;
    // A reader's verdict has the flag, which says who asked and why.
    const bool flagged = waits && !m_whom.readerId.isEmpty();
    m_escalationRow->setHidden(!leading || (flagged && !mayClose && !fixed));
    m_close->setVisible(mayClose);
    if (leading) {
        const QString entry = deskEntryText(leading->closing.value_or(leading->asked), m_workspace->zone());
        m_escalationMark->setTone(fixed ? Tone::Good : waits ? Tone::Warning : Tone::Neutral);
        showBriefly(m_escalationText, fixed     ? tr("Fixed since it was escalated. The escalation is still open.")
                                      : flagged ? tr("When it was escalated: %1").arg(leading->verdictThen().headline)
                                                : entry);
    }
}

void Desk::fillTab() {
    constexpr qsizetype mostShown = 100;
    if (m_tabs->currentWidget() != m_notes) {
        return;
    }
    auto* sheet = new Sheet;
    if (m_entries.isEmpty()) {
        const QString whyNot = m_workspace->whyDisabled(Role::Support);
        sheet->addAside(
            whyNot.isEmpty() ? withKeys(tr("No notes yet. A note tells the next agent what you did"), m_note) : whyNot);
    }
    for (const Action& entry : m_entries.mid(0, mostShown)) {
        Sheet* card = sheet->addCard();
        card->addAside(deskEntryHeading(entry, m_workspace->zone()));
        card->addText(entry.reason);
        if (entry.kind == ActionKind::Escalate) {
            card->addFacts({{tr("The verdict then"), VerdictBrief::fromJson(entry.details).headline}});
        }
    }
    if (m_entries.size() > mostShown) {
        sheet->addAside(tr("These are the latest %1 of %2. Activity has all.").arg(mostShown).arg(m_entries.size()));
    }
    m_notes->setSheet(sheet);
}

} // namespace readerdesk::ui
