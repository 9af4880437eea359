#pragma once

#include "models/items/audit_tables.h"
#include "ui/audit/heat_map.h"
#include "ui/widgets/state_pane.h"
#include "ui/widgets/table_view.h"

namespace readerdesk::ui {

/// One of an audit's lists, ready to show. It is made off the window's thread.
struct FindingsView {
    std::shared_ptr<const Audit> audit;
    QList<TracedEvent> events;
    HeatGrid grid; ///< Without columns for a list that has no map
    QList<MissCluster> clusters;
};

/// A heat map, above the events that are chosen in it and their actions.
class FindingsPane : public QWidget {
    Q_OBJECT

public:
    FindingsPane(Workspace& workspace, const QString& name, const QString& spokenName, Tone tone,
                 const QList<items::Column<items::AuditFinding>>& columns, QWidget* parent = nullptr);

    /// For a list that has no map: what stands above it instead.
    void explainWith(const QString& text) { m_explanation = text; }
    /// The slice and the selection stay, as far as their events do. `whenEmpty` is the title shown if there are none.
    /// `whyUnseen`, if any, stands in the list's place.
    void present(FindingsView view, const QString& whenEmpty, const QString& whyUnseen);
    void showAll();

private:
    void listSlice();
    void describeSlice();

    Workspace* m_workspace;
    FindingsView m_view;
    QString m_explanation;
    ReaderCounts m_readers;
    HeatMap* m_map;
    QLabel* m_caption = muted(paragraph());
    QPushButton* m_showAll;
    items::ListModel<items::AuditFinding>* m_model;
    StatePane* m_pane;
    Job m_job;
};

} // namespace readerdesk::ui
