#pragma once

#include "models/workflows/pipeline/audit.h"
#include "ui/audit/findings_pane.h"
#include "ui/widgets/page.h"

class QTabWidget;

namespace readerdesk::ui {

class AuditSummary;
class RangePicker;

/// Stripe's events against billing's rows. Stripe rations reads, so merely showing the page starts no audit.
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
    /// `again` repeats the last request, and keeps its result in view meanwhile.
    void audit(bool again);
    void present(Result result);

    RangePicker* m_range;
    QLabel* m_cost = muted(plainLabel());
    Notice* m_warning = new Notice;
    AuditSummary* m_summary;
    QTabWidget* m_tabs;
    FindingsPane* m_missing;
    FindingsPane* m_noEffect;
    StatePane* m_pane;
    workflows::AuditRequest m_request;
    std::shared_ptr<const Audit> m_audit;
    bool m_introduced = false;
    Job m_job;
};

} // namespace readerdesk::ui
