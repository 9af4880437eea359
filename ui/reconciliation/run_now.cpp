#include "ui/reconciliation/run_now.h"

#include "models/items/run_tables.h"
#include "models/wording/phrases.h"
#include "models/workflows/runs/reconcile_many.h"
#include "ui/actions/action_dialog.h"
#include "ui/actions/change_card.h"
#include "ui/actions/item_preview.h"

namespace readerdesk::ui {
namespace {

class RunDialog : public ActionDialog {
public:
    RunDialog(Workspace& workspace, QWidget* parent, const workflows::RunReport& preview)
        : ActionDialog(workspace, parent, "runDialog",
                       preview.run.scope == RunScope::All ? Tr::tr("Reconcile everyone")
                                                          : Tr::tr("Reconcile the last 7 days")),
          m_scope(preview.run.scope), m_proposed(preview.changes), m_held(preview.held.size()),
          m_repairs(new ItemPreview<Repair>(workspace, "proposedChanges", Tr::tr("Changes"),
                                            {items::repairColumns(workspace.zone()).first(3), 0,
                                             [&workspace](Sheet& sheet, const Repair& each) {
                                                 addChangeCard(sheet, each.change, each.catalogue, workspace.zone());
                                             },
                                             [](const Repair& each) { return each.change.subscriptionId; },
                                             [](const Repair& each) {
                                                 return each.change.kind == ChangeKind::Grant ||
                                                        each.change.kind == ChangeKind::Extend;
                                             }})) {
        body()->addWidget(m_repairs);
        connect(m_repairs->bar(), &LeaveOutBar::choiceChanged, this, [this] { revise(outlook()); });
        enlarge();
    }

private:
    void startPreview() override {
        preview(
            Tr::tr("Checking what this login may do…"),
            [](workflows::Context& context) { return whyCannotAct(context.installation(), Role::Engineer); },
            [this](const std::optional<Failure>& blocked) {
                m_blocked = blocked;
                m_repairs->propose(m_proposed);
                return outlook();
            });
    }

    qint64 revocations() const {
        return std::ranges::count_if(m_repairs->items(), [](const Repair& each) { return each.change.revokes(); });
    }

    Outlook outlook() const {
        return {Tone::Neutral,
                Tr::tr("The check found %1, of which %2 would take access away, and %3 to hold. The run reads both "
                       "sides again, and holds its revocations if there are more by then.")
                    .arg(Tr::tr("%Ln changes", nullptr, m_repairs->items().size()), numberText(revocations()),
                         numberText(m_held)),
                Tr::tr("Run"), m_blocked};
    }

    void startActing(const workflows::Approval& approval) override {
        auto request = workflows::RunRequest::of(m_scope, workspace().session()->configuration);
        request.brakes.maxRevocations =
            static_cast<int>(std::min<qint64>(request.brakes.maxRevocations, revocations()));
        request.restorationsOnly = m_repairs->bar()->restorationsOnly();
        for (const Repair& each : std::as_const(m_proposed)) {
            if (m_repairs->bar()->leavesOut(each.change.subscriptionId)) {
                request.leftOut.insert(each.change.subscriptionId);
            }
        }
        m_repairs->settle(m_repairs->items());
        act([request,
             approval](workflows::Context& context) { return workflows::applyRun(context, request, approval); },
            [this](const workflows::RunReport& report) {
                m_repairs->settle(report.changes);
                return conclusionOf(report);
            });
    }

    static Conclusion conclusionOf(const workflows::RunReport& report) {
        QStringList sentences = {
            Tr::tr("The run changed %1 and held %2.")
                .arg(Tr::tr("%Ln subscriptions", nullptr, report.changes.size()), numberText(report.held.size()))};
        if (report.failure) {
            sentences.append(Tr::tr("It stopped early. %1").arg(report.failure->message));
        }
        const Tone finished = report.needsAttention() ? Tone::Warning : Tone::Good;
        return {report.failure ? Tone::Problem : finished, (sentences + report.undelivered).join(' ')};
    }

    RunScope m_scope;
    QList<Repair> m_proposed;
    qsizetype m_held;
    std::optional<Failure> m_blocked;
    ItemPreview<Repair>* m_repairs;
};

} // namespace

void askToRunNow(Workspace& workspace, QWidget* parent, const workflows::RunReport& preview) {
    (new RunDialog(workspace, parent, preview))->begin();
}

} // namespace readerdesk::ui
