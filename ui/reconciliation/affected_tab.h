#pragma once

#include "models/workflows/reconcile_many.h"
#include "ui/reconciliation/reader_list.h"

namespace readerdesk::ui {

/// Who is harmed now, by a preview run. Stripe rations reads, so merely showing the tab starts none.
class AffectedTab : public QWidget {
    Q_OBJECT

public:
    explicit AffectedTab(Desk& desk, QWidget* parent = nullptr);

private:
    void addControls();
    void look(RunScope scope);
    void present(workflows::RunReport report);

    Desk* m_desk;
    RunScope m_scope = RunScope::Recent;
    QLabel* m_cost = muted(paragraph());
    ReaderList<AffectedReader>* m_list;
    Job m_job;
};

} // namespace readerdesk::ui
