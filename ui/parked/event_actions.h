#pragma once

#include "models/domain/pipeline/traced_event.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/table_view.h"

namespace readerdesk::ui {

/// The line above a table of events: what is in it, and the buttons that open a reader, resend, reconcile, resolve and
/// export. They act on the selected rows, or on all rows while none is selected. The table's menu gets them too.
class EventActions : public QWidget {
    Q_OBJECT

public:
    using EventAt = std::function<const TracedEvent&(int row)>;

    /// Object names begin with the table's: parkedRowsResend.
    EventActions(Workspace& workspace, TableView* table, EventAt eventAt, QWidget* parent = nullptr);

    /// For a table that is only a window on something larger, where "all rows" would mean little.
    void requireSelection();

private:
    struct Control {
        QPushButton* button;
        QAction* action;

        void enableUnless(const QString& whyNot) const;
    };

    Control addControl(const QString& name, const QString& text, void (EventActions::*run)());
    void followSelection();
    /// The selected rows, or else all that are not resolved.
    std::vector<const TracedEvent*> chosen() const;
    std::vector<const TracedEvent*> oldestChosen(qsizetype most) const;
    QString readerQuery() const;

    void openReader();
    void resend();
    void reconcile();
    void resolve();

    Workspace* m_workspace;
    TableView* m_table;
    EventAt m_eventAt;
    bool m_needsSelection = false;
    QLabel* m_scope = plainLabel();
    Control m_open{};
    Control m_resend{};
    Control m_reconcile{};
    Control m_resolve{};
};

} // namespace readerdesk::ui
