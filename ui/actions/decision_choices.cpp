#include "models/core/text.h"
#include "models/domain/desk/ending.h"
#include "models/items/roles.h"
#include "models/wording/repair/repair_text.h"
#include "ui/actions/actions.h"
#include "ui/actions/decisions.h"
#include "ui/reconciliation/held_tabs.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/sheet.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QDialog>
#include <QMenu>

namespace readerdesk::ui {
namespace {

/// Each way out opens its own guarded dialog, in place of this one.
class ChoicesDialog : public QDialog {
public:
    ChoicesDialog(Workspace& workspace, QWidget* parent, const workflows::ReaderReport& report) : QDialog(parent) {
        named(this, "decideDialog", Tr::tr("Decide"));
        setWindowTitle(accessibleName());
        setAttribute(Qt::WA_DeleteOnClose);
        auto* sheet = new Sheet;
        for (const Hold& hold : report.verdict.comparison.held) {
            offerFor(hold, *sheet->addCard(), workspace, report);
        }
        const QString query = queryFor(report.facts.stored.reader.id);
        if (!report.verdict.customerToLink.isEmpty() || report.verdict.comparison.held.isEmpty()) {
            sheet->addText(Tr::tr("Nothing that Readerdesk can write settles this. It has to be mended on the site, or "
                                  "in Stripe."));
        }
        if (report.verdict.mayGetCourtesy) {
            offer(*sheet, "courtesy", Tr::tr("Give courtesy access meanwhile…"),
                  [&workspace, parent, query] { askForDecision(workspace, parent, query, {ActionKind::Courtesy}); });
        }
        if (!report.verdict.flag(FlagKind::Blocked)) {
            offer(*sheet, "block", Tr::tr("Withhold access on purpose…"),
                  [&workspace, parent, query] { askForDecision(workspace, parent, query, {ActionKind::Block}); });
        }

        auto* view = named(new SheetView, "choices", Tr::tr("What can be decided"));
        view->setSheet(sheet);
        QPushButton* close = button("close", Tr::tr("Close"));
        connect(close, &QPushButton::clicked, this, &QDialog::reject);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(pageMargin, pageMargin, pageMargin, pageMargin);
        layout->setSpacing(partSpacing);
        layout->addWidget(heading(Tr::tr("What should hold?")));
        layout->addWidget(view, 1);
        layout->addWidget(close, 0, Qt::AlignRight);
        resize(fontMetrics().horizontalAdvance('0') * 76, fontMetrics().height() * 22);
        (m_first ? m_first : close)->setFocus();
    }

private:
    void offerFor(const Hold& hold, Sheet& card, Workspace& workspace, const workflows::ReaderReport& report) {
        QWidget* parent = parentWidget();
        const Reader& reader = report.facts.stored.reader;
        const QString query = queryFor(reader.id);
        const QString& id = hold.subscriptionId;
        card.addText(holdText(hold, {.zone = workspace.zone()}));
        if (std::holds_alternative<Change>(
                planEnding(id, report.verdict.comparison, report.facts.sides(), report.facts.rules))) {
            offer(card, "end", Tr::tr("End this access…"), [&workspace, parent, query, id] {
                askForDecision(workspace, parent, query, {.kind = ActionKind::End, .subscriptionId = id});
            });
        }
        if (hold.obstacle == Obstacle::Disowned) {
            offer(card, "unlink", Tr::tr("End what the link gave…"),
                  [&workspace, parent, query, customer = hold.about] {
                      askToUnlink(workspace, parent, query, customer);
                  });
        }
        if (hold.obstacle == Obstacle::PriceWithoutPlan) {
            card.addAside(Tr::tr("Add the plan on the site, and then reconcile the reader."));
        }
        if (report.facts.stored.row(id)) {
            offer(card, "exempt", Tr::tr("Leave it as it is until…"),
                  [&workspace, parent, reader, id] { askToExempt(workspace, parent, {{id, reader}}, false); });
        }
    }

    void offer(Sheet& sheet, const QString& name, const QString& text, const std::function<void()>& open) {
        QPushButton* choice = button(name, text);
        connect(choice, &QPushButton::clicked, this, [this, open] {
            accept();
            open();
        });
        sheet.add(choice, Qt::AlignLeft);
        m_first = m_first ? m_first : choice;
    }

    QPushButton* m_first = nullptr;
};

} // namespace

void askToDecide(Workspace& workspace, QWidget* parent, const Report& report) {
    (new ChoicesDialog(workspace, parent, *report))->open();
}

void addDecisionItems(QMenu& menu, Workspace& workspace, QWidget* parent, const Report& report) {
    const auto add = [&](ActionKind kind, const QString& text) {
        const std::optional<Failure> refusal = whyCannotAct(report->installation, workflows::roleFor(kind));
        QAction* action = menu.addAction(text, parent, [&workspace, parent, kind, id = report->facts.stored.reader.id] {
            askForDecision(workspace, parent, queryFor(id), {kind});
        });
        action->setObjectName(codeOf(kind));
        action->setEnabled(!refusal);
        action->setToolTip(refusal ? items::plainToolTip(refusal->message) : QString());
        return action;
    };
    const bool hasCourtesy = report->verdict.flag(FlagKind::Courtesy) != nullptr;
    add(ActionKind::Courtesy, hasCourtesy ? Tr::tr("Extend the courtesy access…") : Tr::tr("Give courtesy access…"))
        ->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_G);
    if (hasCourtesy) {
        add(ActionKind::EndCourtesy, Tr::tr("End the courtesy access…"));
    }
    if (report->verdict.flag(FlagKind::Blocked)) {
        add(ActionKind::Unblock, Tr::tr("Lift the block…"));
    } else {
        add(ActionKind::Block, Tr::tr("Block: withhold access on purpose…"));
    }
}

} // namespace readerdesk::ui
