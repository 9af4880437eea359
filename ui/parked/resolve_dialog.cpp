#include "ui/parked/resolve_dialog.h"

#include "models/items/pipeline_tables.h"
#include "models/wording/pipeline/resolve_text.h"
#include "models/wording/pipeline/traced_event_text.h"
#include "models/workflows/pipeline/resolve.h"
#include "ui/actions/action_dialog.h"
#include "ui/actions/actions.h"
#include "ui/widgets/table_view.h"

#include <QBoxLayout>
#include <QListWidget>

namespace readerdesk::ui {
namespace {

class ResolveDialog : public ActionDialog {
public:
    /// Runs on another thread.
    using Find = std::function<workflows::EventsToResolve(workflows::Context&)>;

    ResolveDialog(Workspace& workspace, QWidget* parent, const QString& title, Find find)
        : ActionDialog(workspace, parent, "resolveDialog", title), m_find(std::move(find)),
          m_plan(new items::ListModel<ResolveItem>(items::resolveColumns(), this)),
          m_lockedOut(named(new QListWidget, "resolveLockedOut", Tr::tr("Readers who are still locked out"))) {
        m_lockedOut->setUniformItemSizes(true);
        body()->addWidget(new TableView(workspace, m_plan, "resolveEvents", Tr::tr("Events")), 3);
        body()->addWidget(m_caption);
        body()->addWidget(m_lockedOut, 1);
        connect(m_lockedOut, &QListWidget::itemChanged, this, [this] { revise(planAsChosen()); });
    }

private:
    void startPreview() override {
        preview(
            Tr::tr("Checking the events and their readers…"),
            [find = m_find](workflows::Context& context) {
                return std::pair(find(context), whyCannotAct(context.installation(), Role::Engineer));
            },
            [this](const std::pair<workflows::EventsToResolve, std::optional<Failure>>& found) {
                std::tie(m_found, m_blocked) = found;
                listLockedOut();
                return planAsChosen();
            });
    }

    void startActing(const workflows::Approval& approval) override {
        m_lockedOut->setEnabled(false);
        act([plan = m_plan->rows(),
             approval](workflows::Context& context) { return workflows::resolveEvents(context, plan, approval); },
            [this](const ResolvePlan& done) {
                m_plan->setRows(done);
                m_caption->hide();
                m_lockedOut->hide();
                const bool clean =
                    lockedOutIn(done).isEmpty() && eventsWith(done, ResolveResult::ChangedMeanwhile).isEmpty();
                return Conclusion{clean ? Tone::Good : Tone::Warning, resolveText(done, m_found.further)};
            });
    }

    void listLockedOut() {
        ResolvePlan leftOut = planResolve(m_found.events, {});
        leftOut.removeIf([](const ResolveItem& item) { return item.result != ResolveResult::LeftOut; });
        const QSignalBlocker quiet(m_lockedOut);
        m_lockedOut->clear();
        for (const TracedEvent& traced : lockedOutIn(leftOut)) {
            auto* item = new QListWidgetItem(personText(traced), m_lockedOut);
            item->setData(Qt::UserRole, traced.person());
            item->setCheckState(Qt::Unchecked);
        }
        m_lockedOut->setEnabled(true);
        m_lockedOut->setHidden(leftOut.isEmpty());
        m_caption->setHidden(leftOut.isEmpty());
    }

    Outlook planAsChosen() {
        QSet<QString> ticked;
        for (int row = 0; row < m_lockedOut->count(); ++row) {
            if (const QListWidgetItem* item = m_lockedOut->item(row); item->checkState() == Qt::Checked) {
                ticked.insert(item->data(Qt::UserRole).toString());
            }
        }
        ResolveChoice choice{.rowsOnly = m_found.rowsOnly};
        for (const TracedEvent& traced : std::as_const(m_found.events)) {
            if (ticked.contains(traced.person())) {
                choice.despiteLockout.insert(traced.event.id);
            }
        }
        m_plan->setRows(planResolve(m_found.events, choice));
        const qint64 count = std::ranges::count(m_plan->rows(), ResolveResult::Preview, &ResolveItem::result);
        return {m_lockedOut->count() > 0 ? Tone::Warning : Tone::Neutral, resolveText(m_plan->rows(), m_found.further),
                count > 0 ? Tr::tr("Resolve %Ln events", nullptr, count) : QString(), m_blocked};
    }

    Find m_find;
    workflows::EventsToResolve m_found;
    std::optional<Failure> m_blocked;
    items::ListModel<ResolveItem>* m_plan;
    QLabel* m_caption = paragraph(Tr::tr("Still locked out. Tick a reader to resolve their events all the same:"));
    QListWidget* m_lockedOut;
};

} // namespace

void askToResolve(Workspace& workspace, QWidget* parent, const QList<TracedEvent>& events) {
    const auto find = [events](workflows::Context& context) {
        return workflows::EventsToResolve{workflows::rereadEvents(context, events)};
    };
    (new ResolveDialog(workspace, parent, Tr::tr("Resolve"), find))->begin();
}

void askToResolveRepaired(Workspace& workspace, QWidget* parent) {
    (new ResolveDialog(workspace, parent, Tr::tr("Resolve all repaired"), workflows::findRepairedRows))->begin();
}

void askToReopen(Workspace& workspace, QWidget* parent, const QList<TracedEvent>& events) {
    const ResolvePlan plan = planReopen(events);
    QStringList lines;
    for (const TracedEvent& traced : eventsWith(plan, ResolveResult::Preview)) {
        lines.append(distinct({traced.event.id, traced.event.type, personText(traced)}).join("  "));
    }
    askToRun(workspace, parent,
             {.title = Tr::tr("Reopen"),
              .preview = reopenText(plan),
              .items = lines,
              .confirmText = Tr::tr("Reopen %Ln events", nullptr, lines.size()),
              .work = [plan](workflows::Context& context, const SimpleAction::Answers& answers) {
                  return SimpleAction::Result{reopenText(workflows::reopenEvents(context, plan, answers.approval))};
              }});
}

} // namespace readerdesk::ui
