#pragma once

#include "models/items/escalation_tables.h"
#include "models/items/table_model.h"
#include "models/workflows/desk/escalation_queue.h"
#include "ui/widgets/page.h"

class QPushButton;
class QTabWidget;

namespace readerdesk::ui {

class SheetView;
class StatePane;
class TableView;

/// The engineers' queue, from the database at once, and then with each one's verdict now.
class EscalationsPage : public Page {
    Q_OBJECT

public:
    explicit EscalationsPage(Workspace& workspace);

    void refresh() override;

protected:
    /// It asks Stripe again only about what is new or selected.
    void becameOutOfDate() override;

private:
    struct List {
        items::ListModel<items::EscalationLine>* model = nullptr;
        TableView* table = nullptr;
        StatePane* state = nullptr;
    };

    List addList(const QString& name, const QString& title, const QList<items::Column<items::EscalationLine>>& columns);
    void layOut();
    void read();
    void showQueue(const workflows::EscalationQueue& queue);
    void checkSome();
    void followSelection();
    QList<items::EscalationLine> selected() const;
    void openSelected();
    void closeSelected();

    QTabWidget* m_tabs;
    List m_open;
    List m_closed;
    SheetView* m_details;
    QPushButton* m_openReader;
    QPushButton* m_close;
    StatePane* m_pane = nullptr;
    QSet<QString> m_due;      ///< The escalations that are still to be checked
    QSet<QString> m_upToDate; ///< Those checked since the data last changed
    Job m_job;
    Job m_checking;
};

} // namespace readerdesk::ui
