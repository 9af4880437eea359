#pragma once

#include "models/items/timeline_model.h"
#include "ui/widgets/table_view.h"

namespace readerdesk::ui {

/// The timeline's lines. An episode opens and closes by a click, Enter, Space, Right and Left.
class TimelineList : public TableView {
    Q_OBJECT

public:
    TimelineList(Workspace& workspace, items::TimelineModel* lines, QWidget* parent = nullptr);

    QSize minimumSizeHint() const override;

signals:
    void openingWanted(int row, bool open);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    items::TimelineModel* m_lines;
};

} // namespace readerdesk::ui
