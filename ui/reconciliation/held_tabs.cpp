#include "ui/reconciliation/held_tabs.h"

#include "models/core/text.h"
#include "models/items/run_tables.h"
#include "models/wording/phrases.h"
#include "models/wording/runs/run_text.h"
#include "models/wording/times.h"
#include "models/workflows/runs/mended_holds.h"
#include "models/workflows/runs/run_review.h"
#include "ui/actions/actions.h"

namespace readerdesk::ui {
namespace {

void askToAcknowledge(Workspace& workspace, QWidget* parent, const QList<HeldItem>& items) {
    QStringList lines;
    for (const HeldItem& item : items) {
        lines.append(QStringList{item.subscriptionId, item.reader.name(), findingText(item.reasonCode)}.join("  "));
    }
    const auto record = [items](workflows::Context& context, const SimpleAction::Answers& answers) {
        workflows::acknowledgeHolds(context, items, answers.approval);
        return SimpleAction::Result{Tr::tr("Acknowledged %Ln holds.", nullptr, items.size())};
    };
    askToRun(workspace, parent,
             {.title = Tr::tr("Acknowledge %Ln holds", nullptr, items.size()),
              .preview = acknowledgePreviewText(),
              .items = lines,
              .confirmText = Tr::tr("Acknowledge"),
              .work = record});
}

QString heldDetailsText(const HeldItem& item, Zone zone) {
    if (item.mended) {
        return Tr::tr("The site agrees with Stripe by now. The next run takes this off the list.");
    }
    QStringList sentences = {item.message};
    if (!item.cause.isEmpty()) {
        sentences.append(Tr::tr("Cause: %1.").arg(findingText(item.cause)));
    }
    if (const std::optional<Resolution>& note = item.acknowledgement) {
        sentences.append(Tr::tr("Acknowledged by %1 on %2: %3").arg(note->actor, dayText(note->at, zone), note->note));
    }
    if (item.exemptUntil) {
        sentences.append(Tr::tr("Exempt until %1.").arg(dayText(*item.exemptUntil, zone)));
    }
    return sentences.join(' ');
}

} // namespace

void askToExempt(Workspace& workspace, QWidget* parent, const QMap<QString, Reader>& subscriptions, bool ending) {
    QStringList lines;
    for (const auto& [id, reader] : subscriptions.asKeyValueRange()) {
        lines.append(id + "  " + reader.name());
    }
    const auto record = [ids = subscriptions.keys(), zone = workspace.zone()](workflows::Context& context,
                                                                              const SimpleAction::Answers& answers) {
        workflows::exemptSubscriptions(context, ids, answers.until, answers.approval);
        return SimpleAction::Result{answers.until ? Tr::tr("Exempt until %1.").arg(dayText(*answers.until, zone))
                                                  : Tr::tr("No longer exempt.")};
    };
    askToRun(workspace, parent,
             {.title = ending ? Tr::tr("End %Ln exemptions", nullptr, lines.size())
                              : Tr::tr("Exempt %Ln subscriptions", nullptr, lines.size()),
              .preview = exemptPreviewText(ending),
              .items = lines,
              .confirmText = ending ? Tr::tr("End exemption") : Tr::tr("Exempt"),
              .untilLabel = ending ? QString() : Tr::tr("Exempt until"),
              .work = record});
}

HeldTab::HeldTab(Workspace& workspace)
    : ReaderList(workspace, "held", Tr::tr("Held subscriptions"), items::heldColumns()),
      m_session(workspace.session()) {
    const auto needsEngineer = [&workspace](const Rows&) { return workspace.whyDisabled(Role::Engineer); };
    primary(addRepairControl("Apply", Tr::tr("Review and apply…"), &HeldItem::reasonCode));
    addControl("Acknowledge", Tr::tr("Acknowledge…"), needsEngineer,
               [this, &workspace](const Rows& rows) { askToAcknowledge(workspace, window(), rows); });
    addControl("Exempt", Tr::tr("Exempt…"), needsEngineer, [this, &workspace](const Rows& rows) {
        askToExempt(workspace, window(), subscriptionsIn(rows), false);
    });
    m_details->setObjectName("heldDetails");
    m_details->setAlignment(Qt::AlignTop);
    m_details->setMinimumHeight(2 * fontMetrics().height());
    addBelow(m_details);
    const auto explain = [this, &workspace] { explainSelected(workspace.zone()); };
    connect(&table(), &TableView::selectedRowsChanged, this, explain);
    connect(&workspace, &Workspace::zoneChanged, this, explain);
}

void HeldTab::presentHolds(QList<HeldItem> items) {
    // Where Stripe cannot be asked, the run's word stands.
    m_job.start(
        m_session, [items](workflows::Context& context) { return workflows::markMendedHolds(context, items); },
        [this](QList<HeldItem> checked) {
            if (std::ranges::any_of(checked, &HeldItem::mended)) {
                list(std::move(checked));
            }
        },
        {});
    list(std::move(items));
}

void HeldTab::list(QList<HeldItem> items) {
    const qint64 all = items.size();
    const qint64 waiting = std::ranges::count_if(items, &HeldItem::needsAttention);
    present(std::move(items), waiting == 0 ? Tr::tr("All of these are fixed, acknowledged or exempt.")
                                           : Tr::tr("%Ln wait for an engineer.", nullptr, waiting));
    if (all == 0) {
        showEmpty(Tr::tr("Nothing is held"), Tr::tr("What a run may not mend by itself waits here for an engineer."));
    }
}

void HeldTab::explainSelected(Zone zone) {
    const qsizetype count = table().selectedRows().size();
    if (count == 1) {
        m_details->setText(heldDetailsText(selected().first(), zone));
    } else {
        m_details->setText(count == 0 ? Tr::tr("Select a row to see why it is held.")
                                      : Tr::tr("%Ln selected", nullptr, count));
    }
}

ExemptionsTab::ExemptionsTab(Workspace& workspace)
    : ReaderList(workspace, "exemptions", Tr::tr("Exempt subscriptions"), items::exemptionColumns()) {
    const auto needsEngineer = [&workspace](const Rows&) { return workspace.whyDisabled(Role::Engineer); };
    for (const bool ending : {false, true}) {
        addControl(ending ? "End" : "Change", ending ? Tr::tr("End exemption…") : Tr::tr("Change the date…"),
                   needsEngineer, [this, &workspace, ending](const Rows& rows) {
                       askToExempt(workspace, window(), subscriptionsIn(rows), ending);
                   });
    }
}

void ExemptionsTab::presentExemptions(QList<Exemption> exemptions) {
    const bool none = exemptions.isEmpty();
    present(std::move(exemptions), Tr::tr("Reconciliation takes nothing from these."));
    if (none) {
        showEmpty(Tr::tr("Nothing is exempt"), Tr::tr("To keep a deliberate free subscription from being revoked, "
                                                      "exempt it under Held or Affected readers."));
    }
}

} // namespace readerdesk::ui
