#pragma once

#include "models/domain/desk/escalations.h"
#include "models/domain/reader/payment_lines.h"
#include "models/domain/stripe/dashboard.h"
#include "models/items/table_model.h"
#include "ui/widgets/workspace.h"

#include <QWidget>

class QPushButton;
class QTabWidget;

namespace readerdesk::ui {

class Desk;
class ReaderTitle;
class SheetView;
class StatePane;

/// Someone whom Stripe knows and the site does not.
class StrangerView : public QWidget {
    Q_OBJECT

public:
    explicit StrangerView(Workspace& workspace, QWidget* parent = nullptr);

    /// From a failure that has `stripe_customer`. It reads their notes and payments itself.
    void setAbsence(const Failure& absence);

signals:
    void replyWanted();

private:
    void buildTabs();
    void showFinding(const Failure& absence, bool entitled);
    void readPayments(const QStringList& customerIds);
    void askWhoseItIs();

    Workspace* m_workspace;
    Addressee m_whom;
    Dashboard m_dashboard;
    ReaderTitle* m_title;
    Desk* m_desk;
    QPushButton* m_link;
    QWidget* m_finding = new QWidget;
    QTabWidget* m_tabs;
    SheetView* m_customers;
    items::ListModel<PaymentLine>* m_payments;
    StatePane* m_paymentsState = nullptr;
    Job m_notesJob;
    Job m_paymentsJob;
};

} // namespace readerdesk::ui
