#include "models/core/text.h"
#include "models/wording/desk/decision_text.h"
#include "models/wording/repair/repair_text.h"
#include "models/wording/times.h"
#include "ui/actions/action_dialog.h"
#include "ui/actions/change_card.h"
#include "ui/actions/decisions.h"
#include "ui/widgets/sheet.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QSpinBox>

namespace readerdesk::ui {
namespace {

class DecisionDialog : public ActionDialog {
public:
    DecisionDialog(Workspace& workspace, QWidget* parent, QString query, const workflows::DecisionRequest& request)
        : ActionDialog(workspace, parent, "decisionDialog", labelOf(request.kind)), m_query(std::move(query)),
          m_request(request) {
        body()->addWidget(m_view);
        if (request.kind == ActionKind::Courtesy) {
            askForTerms();
        } else if (request.kind == ActionKind::Block || request.kind == ActionKind::Unblock) {
            shorten();
        }
    }

private:
    void askForTerms() {
        constexpr int usualDays = 7;
        m_days = named(new QSpinBox, "days", Tr::tr("Days from now"));
        m_days->setRange(1, static_cast<int>(longestCourtesy.count()));
        m_days->setValue(usualDays);
        m_plans = named(new QComboBox, "plan", Tr::tr("Plan"));
        m_plans->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        m_terms = new QWidget;
        auto* row = new QHBoxLayout(m_terms);
        row->setContentsMargins({});
        QLabel* label = plainLabel(Tr::tr("&Days from now"));
        label->setBuddy(m_days);
        for (QWidget* each : std::initializer_list<QWidget*>{label, m_days, m_plans}) {
            row->addWidget(each);
        }
        row->addStretch(1);
        addInput(m_terms);
        const auto replan = [this] { revise(outlook()); };
        connect(m_days, &QSpinBox::valueChanged, this, replan);
        connect(m_plans, &QComboBox::currentIndexChanged, this, replan);
    }

    void offerTerms() {
        const ReaderFacts& facts = m_ground.facts;
        const QSignalBlocker quietDays(m_days);
        const QSignalBlocker quietPlans(m_plans);
        if (m_ground.installation.role == Role::Support) {
            m_days->setValue(std::min(m_days->value(), courtesyDaysLeft(facts.stored.changes, facts.rules.now)));
        }
        m_plans->clear();
        m_plans->addItem(Tr::tr("Their own plan"));
        for (const Plan& plan : facts.rules.catalogue.plans) {
            if (!plan.name.isEmpty() && m_plans->findData(plan.name) < 0) {
                m_plans->addItem(plan.name, plan.name);
            }
        }
        m_plans->setVisible(m_plans->count() > 1 && facts.rules.writesPlan());
        m_terms->setEnabled(true);
    }

    void startPreview() override {
        if (m_terms) {
            m_terms->setEnabled(false);
        }
        preview(
            Tr::tr("Reading this reader…"),
            [query = m_query, kind = m_request.kind](workflows::Context& context) {
                return workflows::readDecisionGround(context, query, kind);
            },
            [this](workflows::DecisionGround ground) {
                m_ground = std::move(ground);
                if (m_terms) {
                    offerTerms();
                }
                return outlook();
            });
    }

    Outlook outlook() {
        if (m_terms) {
            m_request.days = std::chrono::days(m_days->value());
            m_request.plan = m_plans->currentData().toString();
        }
        auto* sheet = new Sheet;
        sheet->addHeading(m_ground.facts.stored.reader.name());
        const Outlook found = describe(*sheet);
        m_view->setSheet(sheet);
        return found;
    }

    Outlook describe(Sheet& sheet) {
        try {
            m_plan = workflows::planDecision(m_ground, m_request);
        } catch (const Failure& refusal) {
            return {Tone::Warning, refusal.message};
        }
        if (m_plan.alreadyDone) {
            return {Tone::Neutral, nothingToDecideText(m_request.kind)};
        }
        sheet.addText(decisionPreviewText(m_request.kind));
        for (const Change& change : std::as_const(m_plan.comparison.changes)) {
            addChangeCard(sheet, change, m_plan.catalogue, workspace().zone());
        }
        for (const QString& caution : cautionTexts(m_plan.cautions)) {
            sheet.addAside(caution);
        }
        return {m_plan.accessBefore && !m_plan.accessAfter ? Tone::Warning : Tone::Neutral, outcomeText(false),
                m_terms ? Tr::tr("Give access") : labelOf(m_request.kind), m_plan.blocked};
    }

    QString outcomeText(bool done) const {
        switch (m_request.kind) {
        case ActionKind::Block: return done ? Tr::tr("The reader is blocked.") : Tr::tr("This blocks the reader.");
        case ActionKind::Unblock: return done ? Tr::tr("The block is lifted.") : Tr::tr("This lifts the block.");
        case ActionKind::Courtesy:
            return (done ? Tr::tr("The reader has access until %1.") : Tr::tr("The reader will have access until %1."))
                .arg(dayText(m_plan.from + m_plan.request.days, workspace().zone()));
        default: break;
        }
        if (m_plan.accessAfter) {
            return Tr::tr("The reader keeps access through a subscription.");
        }
        return done ? Tr::tr("The reader has no access now.") : Tr::tr("The reader will be left without access.");
    }

    void startActing(const workflows::Approval& approval) override {
        if (m_terms) {
            m_terms->setEnabled(false);
        }
        act(
            [plan = m_plan, approval](workflows::Context& context) {
                workflows::applyDecision(context, plan, approval);
                return true;
            },
            [this](bool done) { return Conclusion{Tone::Good, outcomeText(done)}; });
    }

    QString m_query;
    workflows::DecisionRequest m_request;
    workflows::DecisionGround m_ground;
    workflows::DecisionPlan m_plan;
    SheetView* m_view = named(new SheetView, "decision", Tr::tr("What will change"));
    QWidget* m_terms = nullptr; ///< With the next two, only for a courtesy
    QSpinBox* m_days = nullptr;
    QComboBox* m_plans = nullptr;
};

} // namespace

void askForDecision(Workspace& workspace, QWidget* parent, const QString& query,
                    const workflows::DecisionRequest& request) {
    (new DecisionDialog(workspace, parent, query, request))->begin();
}

} // namespace readerdesk::ui
