#pragma once

#include "ui/parked/rows_pane.h"

class QCheckBox;

namespace readerdesk::ui {

/// The parked rows by cause, above the rows of the chosen cause.
class ParkedQueueTab : public QWidget {
    Q_OBJECT

public:
    explicit ParkedQueueTab(Workspace& workspace, QWidget* parent = nullptr);

    void read();

private:
    QLayout* buildHeader();
    void present(ParkedQueue queue);
    void showCurrentGroup();
    void offerResolveRepaired();
    ParkedOptions options() const;

    Workspace* m_workspace;
    ToneMark* m_mark = new ToneMark;
    QLabel* m_summary = paragraph();
    QLabel* m_advice = paragraph();
    QPushButton* m_resolveRepaired;
    QCheckBox* m_withHarmless;
    QCheckBox* m_withResolved;
    items::ListModel<ParkedGroup>* m_groups;
    TableView* m_table;
    RowsPane* m_rows;
    StatePane* m_pane;
    qint64 m_repaired = 0;
    Job m_job;
};

} // namespace readerdesk::ui
