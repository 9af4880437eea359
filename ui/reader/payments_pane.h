#pragma once

#include "models/domain/reader/payment_lines.h"
#include "models/domain/stripe/dashboard.h"
#include "models/items/table_model.h"
#include "ui/reader/report.h"
#include "ui/widgets/workspace.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace readerdesk::ui {

class StatePane;
class TableView;

/// A reader's invoices, charges, refunds and disputes.
class PaymentsPane : public QWidget {
    Q_OBJECT

public:
    explicit PaymentsPane(Workspace& workspace, QWidget* parent = nullptr);

    void setReport(const Report& report, bool checking);

private:
    PaymentLine currentLine() const;
    void updateButtons();

    Workspace* m_workspace;
    Dashboard m_dashboard;
    items::ListModel<PaymentLine>* m_model;
    TableView* m_table;
    StatePane* m_state;
    QLabel* m_notes;
    QPushButton* m_receipt;
    QPushButton* m_copyLink;
    QPushButton* m_atStripe;
};

} // namespace readerdesk::ui
