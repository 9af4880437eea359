#pragma once

#include "models/items/audit_tables.h"
#include "models/workflows/pipeline/incidents.h"
#include "ui/widgets/state_pane.h"
#include "ui/widgets/table_view.h"

namespace readerdesk::ui {

/// Past outages, above the readers whom the selected ones locked out. It asks Stripe nothing.
class IncidentsPane : public QWidget {
    Q_OBJECT

public:
    explicit IncidentsPane(Workspace& workspace, QWidget* parent = nullptr);

    /// `seen` are an audit's, which only an engineer's login has had remembered.
    void read(const QList<Incident>& seen);

signals:
    void auditWanted(const readerdesk::TimeRange& range);

private:
    QWidget* buildContent();
    void present(workflows::IncidentHistory history);
    void listLockouts();
    void describe();
    void openReader();

    Workspace* m_workspace;
    QList<Incident> m_seen;
    workflows::IncidentHistory m_history;
    items::ListModel<Incident>* m_incidents;
    items::ListModel<items::IncidentLockout>* m_lockouts;
    TableView* m_incidentTable;
    TableView* m_lockoutTable;
    QLabel* m_headline = heading({}, 1.2);
    QLabel* m_coverage = muted(paragraph());
    QLabel* m_story = paragraph();
    QPushButton* m_audit = button("incidentsAudit", tr("Audit its events"));
    QPushButton* m_open = button("incidentReadersOpen", tr("Open reader"));
    StatePane* m_pane;
    Job m_job;
};

} // namespace readerdesk::ui
