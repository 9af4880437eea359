#pragma once

#include "ui/parked/rows_pane.h"

class QComboBox;

namespace readerdesk::ui {

class RangePicker;

/// All webhook rows by type, outcome and time. It reads more as the table is scrolled.
class RowBrowserTab : public QWidget {
    Q_OBJECT

public:
    explicit RowBrowserTab(Workspace& workspace, QWidget* parent = nullptr);

    void read();

private:
    QLayout* buildFilters();
    void readPage(const store::RowFilter& filter, bool first);

    Workspace* m_workspace;
    QComboBox* m_type;
    QComboBox* m_outcome;
    RangePicker* m_range;
    RowsPane* m_rows;
    StatePane* m_pane;
    std::optional<store::RowFilter> m_next;
    Job m_job;
};

} // namespace readerdesk::ui
