#pragma once

#include "models/core/tone.h"
#include "models/domain/pipeline/heat_grid.h"
#include "models/domain/pipeline/miss_shape.h"

#include <QWidget>

namespace readerdesk::ui {

/// Events by type and hour, with each type's total at the right and each hour's in a last row. A click chooses a
/// cell, a type or a cluster; a drag chooses several hours; the arrow keys go from cell to cell.
class HeatMap : public QWidget {
    Q_OBJECT

public:
    explicit HeatMap(Tone tone, QWidget* parent = nullptr);

    /// `unread` times are hatched, so that they do not look clean. The chosen slice stays as it is.
    void setGrid(HeatGrid grid, QList<MissCluster> clusters, QList<TimeRange> unread);
    void setZone(Zone zone);

    const EventSlice& slice() const { return m_slice; }
    void choose(const EventSlice& slice);

    /// The row after the last type's is that of the totals.
    QRectF cellRect(int row, int column) const;
    QRectF clusterRect(const MissCluster& cluster) const;
    const HeatGrid& grid() const { return m_grid; }
    const QList<MissCluster>& clusters() const { return m_clusters; }

signals:
    void sliceChanged();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Cell {
        int row = 0;
        int column = -1; ///< -1 for the row's label
    };

    int totalsRow() const { return m_grid.rowTypes.size(); }
    int lineHeight() const;
    QRectF plotRect() const;
    QRectF spanRect(const TimeRange& range) const;
    qint64 countAt(int row, int column) const;
    QString rowLabel(int row) const;
    Cell cellAt(QPointF point) const;
    const MissCluster* clusterAt(QPointF point) const;
    QString describe(Cell cell) const;
    void chooseCell(Cell cell);
    void stepSideways(int step);

    void paintRows(QPainter& painter) const;
    void paintAxis(QPainter& painter) const;
    void paintClusters(QPainter& painter) const;
    void paintSlice(QPainter& painter) const;

    Tone m_tone;
    HeatGrid m_grid;
    QList<MissCluster> m_clusters;
    QList<TimeRange> m_unread;
    Zone m_zone = Zone::Local;
    int m_labelWidth = 0;
    EventSlice m_slice;
    Cell m_cursor;
};

} // namespace readerdesk::ui
