#pragma once

#include "models/workflows/runs/reconcile_many.h"
#include "ui/actions/actions.h"
#include "ui/reconciliation/reader_list.h"

namespace readerdesk::ui {

/// Who is harmed now, by a preview run. Stripe rations reads, so merely showing the tab starts none.
class AffectedTab : public QWidget {
    Q_OBJECT

public:
    explicit AffectedTab(Workspace& workspace, QWidget* parent = nullptr);

    void look(RunScope scope);

private:
    void addControls();
    void offerRun(std::optional<workflows::RunReport> preview);
    void present(const workflows::RunReport& report);

    Workspace* m_workspace;
    RunScope m_scope = RunScope::Recent;
    QLabel* m_cost = muted(paragraph());
    QPushButton* m_runNow = button("runNow", tr("Run now…"));
    std::optional<workflows::RunReport> m_preview;
    ReaderList<AffectedReader>* m_list;
    Job m_job;
};

} // namespace readerdesk::ui
