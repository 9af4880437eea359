#include "models/core/text.h"
#include "models/wording/phrases.h"
#include "models/wording/repair/repair_text.h"
#include "models/workflows/repair/reconcile_selection.h"
#include "ui/actions/action_dialog.h"
#include "ui/actions/actions.h"
#include "ui/actions/change_card.h"
#include "ui/actions/fallback_card.h"
#include "ui/actions/item_preview.h"

namespace readerdesk::ui {
namespace {

using workflows::Reconciliation;
using workflows::SelectedReader;

/// A word or two on one reader.
std::pair<QString, Tone> reconciliationStanding(const SelectedReader& selected) {
    if (selected.failure) {
        const bool unknown = selected.failure->code == FailureCode::OutcomeUnknown;
        return {unknown ? Tr::tr("outcome unknown") : Tr::tr("not done"), Tone::Problem};
    }
    const Reconciliation& done = *selected.reconciliation;
    if (!done.applied && std::ranges::any_of(done.comparison.changes, &Change::revivesCanceledRow)) {
        return {Tr::tr("to be revived"), Tone::Warning};
    }
    if (!done.accessBefore && done.accessAfter) {
        return {done.applied ? Tr::tr("restored") : Tr::tr("to get access"), Tone::Good};
    }
    if (done.comparison.revokes()) {
        return {done.applied ? Tr::tr("lost access") : Tr::tr("to lose access"), Tone::Warning};
    }
    if (!done.comparison.held.isEmpty()) {
        return {Tr::tr("held"), Tone::Warning};
    }
    if (done.comparison.changes.isEmpty()) {
        return {Tr::tr("unchanged"), Tone::Neutral};
    }
    return {done.applied ? Tr::tr("corrected") : Tr::tr("to be corrected"), Tone::Good};
}

/// The same as a sentence, which says what becomes of their access.
QString reconciliationSentence(const Reconciliation& done) {
    const bool applied = done.applied;
    if (done.accessBefore != done.accessAfter) {
        if (done.accessAfter) {
            return applied ? Tr::tr("Access is restored.")
                           : Tr::tr("This gives the reader access. They have none now.");
        }
        return applied ? Tr::tr("The reader's access has ended.")
                       : Tr::tr("This ends the reader's access. They have it now.");
    }
    QString what =
        applied ? Tr::tr("The site's record was corrected.") : Tr::tr("The site's record will be corrected.");
    if (!done.comparison.differs()) {
        what = applied ? Tr::tr("The site and Stripe agree. The check was recorded.")
                       : Tr::tr("The site and Stripe agree, so only the check would be recorded.");
    } else if (done.comparison.changes.isEmpty()) {
        what = applied ? Tr::tr("Nothing was changed: the difference is held.")
                       : Tr::tr("Nothing can be changed: the difference is held.");
    } else if (done.comparison.revokes()) {
        what = applied ? Tr::tr("Some access was taken away.") : Tr::tr("This takes some access away.");
    }
    return what + ' ' +
           (done.accessAfter ? Tr::tr("The reader keeps access.") : Tr::tr("The reader stays without access."));
}

QString selectedReaderName(const SelectedReader& selected) {
    const QString email = selected.reconciliation ? selected.reconciliation->reader.email : QString();
    return email.isEmpty() ? selected.query : email;
}

QString selectedReaderChanges(Zone zone, const SelectedReader& selected) {
    if (selected.failure) {
        return selected.failure->message;
    }
    QStringList texts;
    for (const Change& change : selected.reconciliation->comparison.changes) {
        texts << changeText(change, selected.reconciliation->catalogue, zone);
    }
    for (const Hold& hold : selected.reconciliation->comparison.held) {
        texts << holdText(hold, {zone, true});
    }
    return texts.join("; ");
}

QList<items::Column<SelectedReader>> selectedReaderColumns(Zone zone) {
    return {{.key = "reader", .title = Tr::tr("Reader"), .text = selectedReaderName, .width = 28},
            {.key = "standing",
             .title = Tr::tr("Status"),
             .text = [](const SelectedReader& each) { return reconciliationStanding(each).first; },
             .tone = [](const SelectedReader& each) { return reconciliationStanding(each).second; },
             .width = 18},
            {.key = "changes", .title = Tr::tr("Changes"), .text = std::bind_front(selectedReaderChanges, zone)}};
}

void describeReconciliation(Sheet& sheet, const SelectedReader& selected, Workspace& workspace,
                            const std::function<void()>& checkAgain) {
    const Zone zone = workspace.zone();
    sheet.addHeading(selectedReaderName(selected));
    if (selected.failure) {
        sheet.addNote(Tone::Problem, selected.failure->message);
        return;
    }
    const Reconciliation& done = *selected.reconciliation;
    for (const Change& change : done.comparison.changes) {
        addChangeCard(sheet, change, done.catalogue, zone);
    }
    for (Hold hold : done.comparison.held) {
        // The command has a card of its own.
        hold.about = hold.obstacle == Obstacle::NoStatement ? QString() : hold.about;
        Sheet* card = sheet.addCard(Tone::Warning);
        card->addHeading(hold.change ? Tr::tr("Held: %1").arg(changeText(*hold.change, done.catalogue, zone))
                                     : Tr::tr("Held"));
        card->addText(holdText(hold, {zone}));
    }
    if (done.needsFallback() && !done.fallback.isEmpty()) {
        addFallbackCard(sheet, done.fallback, workspace, checkAgain);
    }
    if (!done.comparison.differs()) {
        sheet.addText(Tr::tr("%Ln subscriptions were compared with Stripe.", nullptr, done.comparison.checked));
    }
    for (const QString& warning : cautionTexts(done.cautions)) {
        sheet.addNote(Tone::Neutral, warning);
    }
}

/// The worst tone, and for one reader a sentence or for many a tally.
std::pair<Tone, QString> selectionSummary(const QList<SelectedReader>& readers) {
    Tone worst = Tone::Neutral;
    QStringList words;
    for (const SelectedReader& each : readers) {
        const auto [standing, tone] = reconciliationStanding(each);
        worst = std::max(worst, tone);
        words << standing;
    }
    if (readers.size() == 1 && !readers.first().failure) {
        return {worst, reconciliationSentence(*readers.first().reconciliation)};
    }
    return {worst, tallyText(words) + '.'};
}

qsizetype changeCount(const QList<SelectedReader>& readers) {
    qsizetype count = 0;
    for (const SelectedReader& each : readers) {
        count += each.failure ? 0 : each.reconciliation->comparison.changes.size();
    }
    return count;
}

bool onlyRestores(const SelectedReader& selected) {
    const auto gives = [](const Change& each) {
        return each.kind == ChangeKind::Grant || each.kind == ChangeKind::Extend;
    };
    return !selected.failure && !selected.reconciliation->comparison.revokes() &&
           std::ranges::any_of(selected.reconciliation->comparison.changes, gives);
}

class ReconcileDialog : public ActionDialog {
public:
    ReconcileDialog(Workspace& workspace, QWidget* parent, QStringList queries)
        : ActionDialog(workspace, parent, "reconcileDialog",
                       queries.size() == 1 ? Tr::tr("Bring the site in line with Stripe")
                                           : Tr::tr("Reconcile %Ln readers", nullptr, queries.size())),
          m_queries(std::move(queries)),
          m_readers(new ItemPreview<SelectedReader>(workspace, "reconciledReaders", Tr::tr("Readers to reconcile"),
                                                    {selectedReaderColumns(workspace.zone()), 1,
                                                     [this, &workspace](Sheet& sheet, const SelectedReader& each) {
                                                         describeReconciliation(sheet, each, workspace,
                                                                                [this] { startPreview(); });
                                                     },
                                                     &SelectedReader::query, onlyRestores})) {
        body()->addWidget(m_readers);
        connect(m_readers->bar(), &LeaveOutBar::choiceChanged, this, [this] { revise(outlook()); });
        if (m_queries.size() > 1) {
            enlarge();
        }
    }

private:
    void startPreview() override {
        preview(
            Tr::tr("Comparing the site with Stripe…"),
            [queries = m_queries](workflows::Context& context) {
                return workflows::previewSelection(context, queries);
            },
            [this](const workflows::Selection& selection) {
                m_readers->propose(selection.readers);
                m_blocked = selection.blocked;
                return outlook();
            });
    }

    Outlook outlook() const {
        if (m_readers->items().isEmpty()) {
            return {Tone::Neutral, Tr::tr("Everyone is left out.")};
        }
        const auto [tone, text] = selectionSummary(m_readers->items());
        return {tone == Tone::Good ? Tone::Neutral : tone, text, confirmText(), m_blocked};
    }

    void startActing(const workflows::Approval& approval) override {
        m_readers->settle(m_readers->items());
        act([readers = m_readers->items(),
             approval](workflows::Context& context) { return workflows::applySelection(context, readers, approval); },
            [this](const QList<SelectedReader>& readers) {
                const bool asPreviewed = changeCount(readers) == changeCount(m_readers->items());
                m_readers->settle(readers);
                const auto [tone, text] = selectionSummary(readers);
                Conclusion conclusion{
                    tone,
                    asPreviewed ? text : Tr::tr("Not all that was previewed is known to be written. %1").arg(text)};
                if (const QStringList again = workflows::worthAnotherTry(readers); !again.isEmpty()) {
                    conclusion.nextText = Tr::tr("Preview again…");
                    conclusion.next = [again](Workspace& workspace, QWidget* parent) {
                        askToReconcileReaders(workspace, parent, again);
                    };
                }
                return conclusion;
            });
    }

    QString confirmText() const {
        const QList<SelectedReader>& readers = m_readers->items();
        if (readers.size() != 1 || readers.first().failure) {
            const qsizetype ready = std::ranges::count_if(readers, [](const auto& each) { return !each.failure; });
            return ready == 0 ? QString() : Tr::tr("Reconcile %Ln readers", nullptr, ready);
        }
        const Reconciliation& only = *readers.first().reconciliation;
        if (only.accessBefore != only.accessAfter) {
            return only.accessAfter ? Tr::tr("Restore access") : Tr::tr("End access");
        }
        return only.comparison.changes.isEmpty() ? Tr::tr("Record the check") : Tr::tr("Apply");
    }

    QStringList m_queries;
    std::optional<Failure> m_blocked;
    ItemPreview<SelectedReader>* m_readers;
};

} // namespace

void askToReconcile(Workspace& workspace, QWidget* parent, const QString& query) {
    askToReconcileReaders(workspace, parent, {query});
}

void askToReconcileReaders(Workspace& workspace, QWidget* parent, const QStringList& queries) {
    (new ReconcileDialog(workspace, parent, distinct(queries)))->begin();
}

} // namespace readerdesk::ui
