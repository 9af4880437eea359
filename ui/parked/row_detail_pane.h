#pragma once

#include "models/workflows/parked.h"
#include "ui/common/desk.h"
#include "ui/common/payload_view.h"
#include "ui/common/state_pane.h"

class QPlainTextEdit;

namespace readerdesk::ui {

/// One webhook row in full: the whole error, what should have been emitted, and the payload, which it reads on demand.
class RowDetailPane : public QWidget {
    Q_OBJECT

public:
    RowDetailPane(Desk& desk, const QString& name, QWidget* parent = nullptr);

    void showRow(const std::optional<TracedEvent>& row);

private:
    void read();
    void present(const workflows::RowDetail& detail);

    Desk* m_desk;
    std::optional<TracedEvent> m_row;
    QPlainTextEdit* m_text;
    PayloadView* m_payload = new PayloadView;
    StatePane* m_pane;
    Job m_job;
};

} // namespace readerdesk::ui
