#pragma once

#include "models/items/timeline_model.h"
#include "ui/widgets/table_view.h"

namespace readerdesk::ui {

/// The timeline's lines. An episode opens and closes by a click, Enter, Space, Right and Left.
class TimelineList : public TableView {
    Q_OBJECT
    Q_PROPERTY(QVariantHash opened READ opened WRITE setOpened)

public:
    TimelineList(Workspace& workspace, items::TimelineModel* lines, QWidget* parent = nullptr);

    QSize minimumSizeHint() const override;
    /// For Back and Forward: see Place.
    QVariantHash opened() const { return m_lines->opened(); }
    void setOpened(const QVariantHash& opened) { m_lines->setOpened(opened); }

signals:
    void openingWanted(int row, bool open);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    items::TimelineModel* m_lines;
};

} // namespace readerdesk::ui
