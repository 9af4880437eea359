#include "ui/reader/payments_pane.h"

#include "models/items/payments_table.h"
#include "models/wording/reader/verdict_text.h"
#include "ui/reader/link_button.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/state_pane.h"
#include "ui/widgets/table_view.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QDesktopServices>

namespace readerdesk::ui {

PaymentsPane::PaymentsPane(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(&workspace),
      m_model(new items::ListModel<PaymentLine>(items::paymentColumns(), this)),
      m_table(new TableView(workspace, m_model, "payments", tr("Payments"))), m_state(new StatePane(m_table)),
      m_notes(named(paragraph(), "paymentNotes", tr("Notes on payments"))),
      m_receipt(button("openReceipt", tr("Open the receipt"))),
      m_copyLink(button("copyInvoiceLink", tr("Copy the payment link"))),
      m_atStripe(button("openPayment", tr("Open in Stripe"))) {
    m_table->setSelectionMode(QTableView::SingleSelection);
    m_table->identifyRows([this](int row) { return m_model->at(row).id + m_model->at(row).pageId; });
    auto* buttons = new QHBoxLayout;
    for (QPushButton* each : {m_receipt, m_copyLink, m_atStripe}) {
        buttons->addWidget(each);
    }
    buttons->addStretch(1);
    buttons->addWidget(m_table->makeExportButton());
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_notes);
    layout->addWidget(m_state, 1);
    layout->addLayout(buttons);

    connect(m_table, &TableView::selectedRowsChanged, this, &PaymentsPane::updateButtons);
    connect(m_table, &TableView::rowActivated, m_atStripe, &QPushButton::click);
    connect(m_receipt, &QPushButton::clicked, this,
            [this] { QDesktopServices::openUrl(QUrl(currentLine().receiptLink)); });
    connect(m_atStripe, &QPushButton::clicked, this, [this] { openAtStripe(currentLine().pageId, m_dashboard); });
    connect(m_copyLink, &QPushButton::clicked, this, [this] {
        QApplication::clipboard()->setText(currentLine().payment->link());
        m_workspace->say(tr("Copied the payment link"));
    });
}

void PaymentsPane::setReport(const Report& report, bool checking) {
    const ReaderFacts& facts = report->facts;
    const Money money = facts.stripe ? facts.stripe->money : Money();
    m_dashboard = report->dashboard;
    m_model->setRows(paymentLinesOf(money, facts.rules.now));
    const QStringList asides = verdictText(report->verdict, facts, {m_workspace->zone(), true}).asides;
    m_notes->setText((asides + (facts.stripe ? unseenMoneyTexts(*facts.stripe) : QStringList())).join('\n'));
    m_notes->setHidden(m_notes->text().isEmpty());
    if (checking) {
        m_state->showLoading(tr("Asking Stripe…"));
    } else if (!m_model->rows().isEmpty()) {
        m_state->showContent();
        m_table->selectRow(std::max(m_table->currentRow(), 0));
    } else if (money.invoicesRead && money.chargesRead) {
        m_state->showEmpty(tr("No payments"), tr("Stripe has no invoice or charge for this reader."), {},
                           Tone::Neutral);
    } else {
        m_state->showEmpty(tr("Payments could not be read"), facts.unverifiedBecause, {}, Tone::Warning);
    }
    updateButtons();
}

PaymentLine PaymentsPane::currentLine() const {
    const QList<int> rows = m_table->selectedRows();
    return rows.isEmpty() ? PaymentLine() : m_model->at(rows.first());
}

void PaymentsPane::updateButtons() {
    const PaymentLine line = currentLine();
    enableUnless(m_receipt, line.receiptLink.isEmpty() ? tr("Only a payment that went through has a receipt.") : "");
    enableUnless(m_copyLink, line.payment && !line.payment->link().isEmpty()
                                 ? ""
                                 : tr("Select an invoice that the reader can pay."));
    m_atStripe->setEnabled(!line.pageId.isEmpty());
}

} // namespace readerdesk::ui
