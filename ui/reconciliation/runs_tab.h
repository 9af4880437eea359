#pragma once

#include "models/domain/runs/run_records.h"
#include "ui/reconciliation/reader_list.h"

namespace readerdesk::ui {

/// The runs, above the changes of the chosen one.
class RunsTab : public QWidget {
    Q_OBJECT

public:
    explicit RunsTab(Workspace& workspace, QWidget* parent = nullptr);
    void present(QList<RunRecord> runs);

private:
    void readChanges();
    void presentChanges(QList<Repair> repairs, const RunRecord& run);

    Workspace* m_workspace;
    items::ListModel<RunRecord>* m_runs;
    TableView* m_table;
    ReaderList<Repair>* m_changes;
    StatePane* m_pane;
    Job m_job;
};

} // namespace readerdesk::ui
