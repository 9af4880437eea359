#pragma once

#include "models/workflows/pipeline/parked.h"
#include "ui/widgets/payload_view.h"
#include "ui/widgets/state_pane.h"
#include "ui/widgets/workspace.h"

class QPlainTextEdit;

namespace readerdesk::ui {

/// One webhook row in full: the whole error, what should have been emitted, and the payload, which it reads on demand.
class RowDetailPane : public QWidget {
    Q_OBJECT

public:
    RowDetailPane(Workspace& workspace, const QString& name, QWidget* parent = nullptr);

    void showRow(const TracedEvent& row);
    void showNothing(const QString& why);

private:
    void read();
    void present(const workflows::RowDetail& detail);

    Workspace* m_workspace;
    TracedEvent m_row;
    QPlainTextEdit* m_text;
    PayloadView* m_payload = new PayloadView;
    StatePane* m_pane;
    Job m_job;
};

} // namespace readerdesk::ui
