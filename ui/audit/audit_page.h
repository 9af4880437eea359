#pragma once

#include "models/workflows/pipeline/audit.h"
#include "ui/audit/findings_pane.h"
#include "ui/widgets/page.h"

class QTabWidget;

namespace readerdesk::ui {

class AuditSummary;
class IncidentsPane;
class RangePicker;

/// Stripe's events against the site's rows, and past incidents. Stripe rations reads, so merely showing the page starts
/// no audit.
class AuditPage : public Page {
    Q_OBJECT

public:
    explicit AuditPage(Workspace& workspace);

    void refresh() override;
    /// `hours` chooses a preset range, and starts the audit.
    void open(const QString& hours) override;

protected:
    void becameOutOfDate() override;

private:
    struct Result;

    QWidget* buildContent();
    QWidget* buildEventsView();
    /// `again` repeats the last request, and keeps its result in view meanwhile.
    void audit(bool again);
    void present(Result result);
    void presentLists(Result result, bool isFirst);
    void describe();
    /// Reads them now if they are in view, and otherwise when they next are.
    void readIncidents();

    RangePicker* m_range;
    QLabel* m_cost = muted(plainLabel());
    Notice* m_warning = new Notice;
    AuditSummary* m_summary;
    QTabWidget* m_tabs;
    FindingsPane* m_missing;
    FindingsPane* m_noEffect;
    FindingsPane* m_late;
    FindingsPane* m_notEmitted;
    StatePane* m_pane;
    QTabWidget* m_views;
    IncidentsPane* m_incidents;
    workflows::AuditRequest m_request;
    std::shared_ptr<const Audit> m_audit;
    std::optional<Failure> m_indexFailure;
    bool m_introduced = false;
    Job m_job;
};

} // namespace readerdesk::ui
