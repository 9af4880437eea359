#pragma once

#include "ui/parked/event_actions.h"
#include "ui/parked/row_detail_pane.h"

namespace readerdesk::ui {

/// Webhook rows with their actions, and beside them the current row in full.
class RowsPane : public QWidget {
    Q_OBJECT

public:
    RowsPane(Workspace& workspace, const QString& name, const QString& spokenName, QWidget* parent = nullptr);

    items::ListModel<TracedEvent>& model() const { return *m_model; }
    TableView& table() const { return *m_table; }

private:
    void showCurrentRow();

    items::ListModel<TracedEvent>* m_model;
    TableView* m_table;
    EventActions* m_actions;
    RowDetailPane* m_detail;
};

} // namespace readerdesk::ui
