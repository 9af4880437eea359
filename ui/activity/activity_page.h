#pragma once

#include "models/items/table_model.h"
#include "models/workflows/session/activity.h"
#include "ui/widgets/page.h"

class QLabel;

namespace readerdesk::ui {

class ActivityDetails;
class ActivityFilters;
class StatePane;
class TableView;

/// Who did what, why, and with which result.
class ActivityPage : public Page {
    Q_OBJECT

public:
    explicit ActivityPage(Workspace& workspace, QWidget* parent = nullptr);

    void refresh() override;
    /// Filters by this text: an address or an id.
    void open(const QString& argument) override;

private:
    void layOut();
    MaybeInstant oldestSelected() const;
    void showFirst(const workflows::ActivityBatch& batch);
    void showProblem(const Failure& failure);
    void readMore();
    void noteLength(bool hasMore);
    void openReaderAt(int row);

    items::ListModel<workflows::ActivityEntry>* m_model;
    workflows::ActivityFilter m_filter;
    ActivityFilters* m_filters;
    TableView* m_table;
    ActivityDetails* m_details;
    QLabel* m_count;
    StatePane* m_pane = nullptr;
    Job m_job;
};

} // namespace readerdesk::ui
