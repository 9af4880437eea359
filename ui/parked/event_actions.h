#pragma once

#include "models/domain/pipeline/traced_event.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/table_view.h"

namespace readerdesk::ui {

/// The line above a table of events: what is in it, and the buttons that open a reader, resend, reconcile, resolve,
/// reopen and export. They act on the selected rows alone. The table's menu gets them too.
class EventActions : public QWidget {
    Q_OBJECT

public:
    using EventAt = std::function<const TracedEvent&(int row)>;

    /// Object names begin with the table's: parkedRowsResend.
    EventActions(Workspace& workspace, TableView* table, EventAt eventAt, QWidget* parent = nullptr);

private:
    struct Control {
        QPushButton* button;
        QAction* action;

        void enableUnless(const QString& whyNot) const;
    };

    Control addControl(const QString& name, const QString& text, void (EventActions::*run)());
    void followSelection();
    std::vector<const TracedEvent*> chosen() const;
    QList<TracedEvent> oldestChosen(qsizetype most) const;

    void openReader();
    void resend();
    void reconcile();
    void resolve();
    void reopen();

    Workspace* m_workspace;
    TableView* m_table;
    EventAt m_eventAt;
    QLabel* m_scope = plainLabel();
    QPushButton* m_selectAll;
    Control m_open{};
    Control m_resend{};
    Control m_reconcile{};
    Control m_resolve{};
    Control m_reopen{};
};

} // namespace readerdesk::ui
