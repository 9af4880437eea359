#include "models/core/text.h"
#include "models/domain/reader/query.h"
#include "models/wording/repair/repair_text.h"
#include "models/wording/source/fields.h"
#include "models/wording/times.h"
#include "models/workflows/repair/link.h"
#include "ui/actions/action_dialog.h"
#include "ui/actions/actions.h"
#include "ui/widgets/sheet.h"

#include <QBoxLayout>
#include <QLineEdit>

namespace readerdesk::ui {
namespace {

using workflows::LinkPlan;

void describeCustomer(Sheet& sheet, const workflows::CustomerProfile& profile, const Catalogue& catalogue, Zone zone) {
    const StripeCustomer& customer = profile.customer;
    Sheet::Facts facts{{Tr::tr("Customer"), customer.id},
                       {Tr::tr("Email"), customer.email.isEmpty() ? Tr::tr("none") : customer.email},
                       {Tr::tr("Name"), customer.name.isEmpty() ? Tr::tr("none") : customer.name},
                       {Tr::tr("Since"), customer.created ? dayText(*customer.created, zone) : QString()}};
    for (const StripeSubscription& subscription : profile.subscriptions) {
        const QString text = Tr::tr("%1, %2").arg(planText(catalogue, subscription), statusText(subscription.status));
        const MaybeInstant end = subscription.hasEnded() ? std::nullopt : catalogue.periodOf(subscription).end;
        facts.append({Tr::tr("Subscription"), end ? Tr::tr("%1 until %2").arg(text, dayText(*end, zone)) : text});
    }
    if (profile.subscriptions.isEmpty()) {
        facts.append({Tr::tr("Subscription"), Tr::tr("none")});
    }
    sheet.addFacts(facts);
    if (customer.deleted) {
        sheet.addNote(Tone::Warning, Tr::tr("This customer has been deleted at Stripe."));
    }
}

Sheet* describeLink(const LinkPlan& plan, Zone zone) {
    auto* sheet = new Sheet;
    const QList<Sheet*> sides = sheet->addCards(2);
    sides.first()->addHeading(plan.reader.email.isEmpty() ? Tr::tr("The reader") : plan.reader.email);
    for (const workflows::CustomerProfile& profile : plan.current) {
        describeCustomer(*sides.first(), profile, plan.catalogue, zone);
    }
    if (plan.current.isEmpty()) {
        sides.first()->addAside(Tr::tr("They have no other Stripe customer."));
    }
    sides.last()->addHeading(plan.direction == LinkPlan::Direction::Link ? Tr::tr("The customer to link")
                                                                         : Tr::tr("The customer to unlink"));
    describeCustomer(*sides.last(), plan.other, plan.catalogue, zone);
    for (const Change& change : plan.changes) {
        sheet->addNote(change.revokes() ? Tone::Warning : Tone::Neutral,
                       Tr::tr("%1 (%2)").arg(changeText(change, plan.catalogue, zone), change.subscriptionId));
    }
    for (const QString& warning : plan.warnings) {
        sheet->addNote(Tone::Warning, warning);
    }
    return sheet;
}

class LinkDialog : public ActionDialog {
public:
    LinkDialog(Workspace& workspace, QWidget* parent, LinkPlan::Direction direction, QString query, QString customer)
        : ActionDialog(workspace, parent, "linkDialog",
                       direction == LinkPlan::Direction::Link ? Tr::tr("Link a Stripe customer")
                                                              : Tr::tr("Unlink a Stripe customer")),
          m_direction(direction), m_query(std::move(query)), m_customer(std::move(customer)) {
        body()->addWidget(m_view);
        if (m_customer.isEmpty()) {
            askForCustomer();
        }
    }

private:
    bool links() const { return m_direction == LinkPlan::Direction::Link; }

    void askForCustomer() {
        auto* field = named(new QLineEdit, "customer", Tr::tr("Stripe customer"));
        field->setPlaceholderText(Tr::tr("cus_…, or a link to the customer in Stripe's dashboard"));
        QPushButton* lookUp = button("lookUp", Tr::tr("Look up"));
        lookUp->setAutoDefault(false);
        m_input = new QWidget;
        auto* row = new QHBoxLayout(m_input);
        row->setContentsMargins({});
        row->addWidget(field, 1);
        row->addWidget(lookUp);
        addInput(m_input);
        field->setFocus();

        const auto choose = [this](const QString& customer) {
            m_customer = customer.trimmed();
            startPreview();
        };
        // What is confirmed must be what the field says, so typing withdraws the preview.
        connect(field, &QLineEdit::textChanged, this, [choose] { choose({}); });
        connect(field, &QLineEdit::returnPressed, lookUp, &QPushButton::click);
        connect(lookUp, &QPushButton::clicked, this, [choose, field] { choose(field->text()); });
    }

    void startPreview() override {
        if (m_input) {
            m_input->setEnabled(true);
        }
        if (m_customer.isEmpty()) {
            awaitInput(Tr::tr("Which Stripe customer?"),
                       Tr::tr("Paste its id and press Enter. You will see both customers before anything changes."));
            return;
        }
        preview(
            Tr::tr("Reading both customers from Stripe…"),
            [direction = m_direction, query = m_query, customer = m_customer](workflows::Context& context) {
                return workflows::previewLink(context, direction, query, customer);
            },
            [this](LinkPlan plan) {
                m_plan = std::move(plan);
                m_view->setSheet(describeLink(m_plan, workspace().zone()));
                return outlook();
            });
    }

    Outlook outlook() const {
        if (m_plan.alreadyDone) {
            return {Tone::Neutral, links() ? Tr::tr("This customer already belongs to the reader.")
                                           : Tr::tr("This customer is not linked to the reader.")};
        }
        if (links()) {
            return {Tone::Neutral, Tr::tr("Go on only if both are the same person."), Tr::tr("Link"), m_plan.blocked};
        }
        if (m_plan.changes.isEmpty()) {
            return {Tone::Neutral, Tr::tr("This withdraws the link. It has given no access that would end."),
                    Tr::tr("Unlink"), m_plan.blocked};
        }
        return {Tone::Warning,
                m_plan.keepsAccess
                    ? Tr::tr("This withdraws the link, and ends what it gave. The reader keeps access of their own.")
                    : Tr::tr("This withdraws the link, and ends what it gave. The reader is left without access."),
                Tr::tr("Unlink"), m_plan.blocked};
    }

    void startActing(const workflows::Approval& approval) override {
        if (m_input) {
            m_input->setEnabled(false);
        }
        act(
            [plan = m_plan, approval](workflows::Context& context) {
                workflows::applyLink(context, plan, approval);
                return queryFor(plan.reader.id);
            },
            [this](const QString& reader) -> Conclusion {
                if (!links()) {
                    return {Tone::Good, Tr::tr("The link is withdrawn.")};
                }
                return {Tone::Good,
                        Tr::tr("The customer is linked. Reconcile the reader to give them what it pays for."),
                        Tr::tr("Reconcile the reader…"),
                        [reader](Workspace& workspace, QWidget* parent) { askToReconcile(workspace, parent, reader); }};
            });
    }

    LinkPlan::Direction m_direction;
    QString m_query;
    QString m_customer;
    LinkPlan m_plan;
    SheetView* m_view = named(new SheetView, "customers", Tr::tr("Both customers"));
    QWidget* m_input = nullptr;
};

} // namespace

void askToLink(Workspace& workspace, QWidget* parent, const QString& query, const QString& customerId) {
    (new LinkDialog(workspace, parent, LinkPlan::Direction::Link, query, customerId))->begin();
}

void askToUnlink(Workspace& workspace, QWidget* parent, const QString& query, const QString& customerId) {
    (new LinkDialog(workspace, parent, LinkPlan::Direction::Unlink, query, customerId))->begin();
}

} // namespace readerdesk::ui
