#pragma once

#include "models/domain/pipeline/outbox.h"
#include "ui/parked/row_detail_pane.h"
#include "ui/widgets/table_view.h"

class QCheckBox;
class QLineEdit;

namespace readerdesk::ui {

class RangePicker;

/// What the site emitted, beside the event behind the current row. It reads more as the table is scrolled.
class OutboxTab : public QWidget {
    Q_OBJECT

public:
    explicit OutboxTab(Workspace& workspace, QWidget* parent = nullptr);

    void read();

private:
    QLayout* buildHeader();
    void readPage(const OutboxFilter& filter, bool first);
    void showCurrentRow();
    /// Empty if the current row leads to nobody.
    QString readerQuery() const;

    Workspace* m_workspace;
    QLineEdit* m_text;
    QCheckBox* m_unpublished;
    RangePicker* m_range;
    QPushButton* m_open;
    items::ListModel<OutboxEntry>* m_model;
    TableView* m_table;
    RowDetailPane* m_detail;
    StatePane* m_pane;
    std::optional<OutboxFilter> m_next;
    Job m_job;
};

} // namespace readerdesk::ui
