#include "ui/desk/stranger_view.h"

#include "models/core/text.h"
#include "models/items/payments_table.h"
#include "models/wording/desk/desk_text.h"
#include "models/wording/reader/verdict_text.h"
#include "models/workflows/desk/notes.h"
#include "models/workflows/reader/money.h"
#include "ui/actions/actions.h"
#include "ui/desk/desk.h"
#include "ui/desk/reply_dialog.h"
#include "ui/reader/link_button.h"
#include "ui/reader/reader_title.h"
#include "ui/reader/search_sheets.h"
#include "ui/widgets/state_pane.h"
#include "ui/widgets/table_view.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QInputDialog>
#include <QTabBar>
#include <QTabWidget>

namespace readerdesk::ui {

StrangerView::StrangerView(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(&workspace), m_title(new ReaderTitle), m_desk(new Desk(workspace, this)),
      m_link(button("linkStranger", tr("Link…"))), m_tabs(named(new QTabWidget, "strangerTabs", tr("About them"))),
      m_customers(named(new SheetView, "strangerCustomers", tr("At Stripe"))),
      m_payments(new items::ListModel<PaymentLine>(items::paymentColumns(), this)) {
    named(this, "stranger", tr("A Stripe customer with no account"));
    setPlainToolTip(m_link, tr("Link this customer to a reader who signs in with another address"));
    QPushButton* reply = replyButton();
    connect(reply, &QPushButton::clicked, this, &StrangerView::replyWanted);
    auto* header = new QHBoxLayout;
    header->setSpacing(6);
    header->addWidget(m_title, 1);
    for (QPushButton* each : {m_desk->noteButton(), reply, primary(m_desk->escalateButton()), m_link}) {
        header->addWidget(each);
    }
    (new QVBoxLayout(m_finding))->setContentsMargins({});
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(partSpacing);
    layout->addLayout(header);
    layout->addWidget(m_finding);
    layout->addWidget(m_desk->strip());
    layout->addWidget(m_tabs, 1);
    buildTabs();
    connect(m_link, &QPushButton::clicked, this, &StrangerView::askWhoseItIs);
}

void StrangerView::buildTabs() {
    auto* table = new TableView(*m_workspace, m_payments, "strangerPayments", tr("Payments"));
    connect(table, &TableView::rowActivated, this,
            [this](int row) { openAtStripe(m_payments->at(row).pageId, m_dashboard); });
    m_paymentsState = new StatePane(table);
    m_paymentsState->setContentsMargins(0, partSpacing, 0, 0);
    m_customers->setViewportMargins(0, partSpacing, 0, 0);
    m_tabs->setDocumentMode(true);
    m_tabs->tabBar()->setAccessibleName(m_tabs->accessibleName());
    m_tabs->addTab(m_customers, tr("At Stripe"));
    m_tabs->addTab(m_paymentsState, tr("Payments"));
    m_desk->addTabTo(m_tabs);
}

void StrangerView::setAbsence(const Failure& absence) {
    const QJsonArray customers = absence.details["stripe_customers"].toArray();
    const QJsonValue first = customers.first();
    const bool entitled = first["should_have_access"].toBool();
    const VerdictBrief verdict = VerdictBrief::ofStranger(entitled, strangerHeadline(entitled));
    const Addressee whom = Addressee::of(StripeCustomer{first["id"].toString(), first["email"].toString()});
    if (std::exchange(m_whom, whom).customerId != whom.customerId) {
        m_tabs->setCurrentIndex(0);
        m_desk->setStranger(whom, verdict, {});
    }
    QStringList ids;
    auto* sheet = new Sheet;
    for (const QJsonValue customer : customers) {
        ids.append(customer["id"].toString());
        addCustomerCard(*m_workspace, sheet, customer);
    }
    m_customers->setSheet(sheet);
    m_title->set(whom.name, distinct(QStringList{first["name"].toString()} + ids).join("  ·  "));
    m_link->setVisible(m_workspace->whyDisabled(Role::Engineer).isEmpty());
    showFinding(absence, entitled);
    m_notesJob.start(
        m_workspace->session(), [ids](workflows::Context& context) { return workflows::readDeskEntries(context, ids); },
        [this, verdict](const QList<Action>& actions) { m_desk->setStranger(m_whom, verdict, actions); },
        [this](const Failure& failure) {
            m_finding->findChild<Sheet*>()->addNote(Tone::Problem,
                                                    tr("The notes could not be read. %1").arg(failure.message));
        });
    readPayments(ids);
}

void StrangerView::showFinding(const Failure& absence, bool entitled) {
    constexpr qsizetype mostSuggested = 3;
    delete m_finding->findChild<Sheet*>();
    auto* sheet = new Sheet;
    Sheet* card = sheet->addCard(entitled ? Tone::Problem : Tone::Neutral);
    card->addHeading(strangerHeadline(entitled), 1.35);
    card->addText(strangerAdvice(entitled));
    const QJsonArray candidates = absence.details["candidates"].toArray();
    for (qsizetype index = 0; index < std::min(candidates.size(), mostSuggested); ++index) {
        const QJsonValue reader = candidates[index];
        const auto open = [workspace = m_workspace, id = ReaderId(reader["id"].toString())] {
            workspace->openReader(queryFor(id));
        };
        card->add(
            new LinkButton("nearReader", tr("The site has %1, which is close").arg(reader["email"].toString()), open));
    }
    m_finding->layout()->addWidget(sheet);
}

void StrangerView::readPayments(const QStringList& customerIds) {
    m_paymentsState->showLoading(tr("Asking Stripe…"));
    m_paymentsJob.start(
        m_workspace->session(),
        [ids = customerIds.mid(0, workflows::mostCustomersForMoney)](workflows::Context& context) {
            const Instant now = context.now();
            return std::tuple(workflows::readMoney(context, ids), now, context.dashboard());
        },
        [this](const std::tuple<workflows::MoneyRead, Instant, Dashboard>& found) {
            const auto& [read, now, dashboard] = found;
            const auto& [money, gaps] = read;
            m_dashboard = dashboard;
            m_payments->setRows(paymentLinesOf(money, now));
            if (!gaps.isEmpty() && m_payments->rows().isEmpty()) {
                m_paymentsState->showEmpty(tr("Payments could not be read"), gapText(gaps.first()), {}, Tone::Warning);
            } else if (m_payments->rows().isEmpty()) {
                m_paymentsState->showEmpty(tr("No payments"), tr("Stripe has no invoice or charge for them."));
            } else {
                m_paymentsState->showContent();
            }
        },
        [this](const Failure& failure) {
            m_paymentsState->showEmpty(tr("Payments could not be read"), failure.message, {}, Tone::Warning);
        });
}

void StrangerView::askWhoseItIs() {
    auto* dialog = named(new QInputDialog(this), "whoseDialog", tr("Link to a reader"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Link to a reader"));
    dialog->setLabelText(tr("The address that they sign in with, or the site's id for them"));
    dialog->setOkButtonText(tr("Preview"));
    connect(
        dialog, &QInputDialog::textValueSelected, this,
        [this, customerId = m_whom.customerId](const QString& query) {
            askToLink(*m_workspace, this, query, customerId);
        },
        Qt::QueuedConnection);
    dialog->open();
}

} // namespace readerdesk::ui
