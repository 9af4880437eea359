#include "ui/audit/heat_map.h"

#include "models/items/roles.h"
#include "models/wording/phrases.h"
#include "models/wording/pipeline/audit_text.h"
#include "models/wording/times.h"

#include <QKeyEvent>
#include <QToolTip>

namespace readerdesk::ui {
namespace {

/// A week's cells are a few pixels wide, so a click this near to one counts.
constexpr double heatSnapDistance = 8;

} // namespace

HeatMap::HeatMap(Tone tone, QWidget* parent) : QWidget(parent), m_tone(tone) {
    setFocusPolicy(Qt::StrongFocus);
}

void HeatMap::setGrid(HeatGrid grid, QList<MissCluster> clusters, QList<TimeRange> unread) {
    m_grid = std::move(grid);
    m_clusters = std::move(clusters);
    m_unread = std::move(unread);
    m_labelWidth = 0;
    for (int row = 0; row <= totalsRow(); ++row) {
        m_labelWidth = std::max(m_labelWidth, fontMetrics().horizontalAdvance(rowLabel(row)));
    }
    m_labelWidth = std::min(m_labelWidth, fontMetrics().averageCharWidth() * 38) + 12;
    m_cursor = {totalsRow()};
    setFixedHeight(qRound(plotRect().bottom()) + lineHeight());
    update();
}

void HeatMap::setZone(Zone zone) {
    m_zone = zone;
    update();
}

void HeatMap::choose(const EventSlice& slice) {
    m_slice = slice;
    update();
    emit sliceChanged();
}

int HeatMap::lineHeight() const {
    return fontMetrics().height() + 4;
}

QRectF HeatMap::plotRect() const {
    const int totalsWidth = fontMetrics().horizontalAdvance(numberText(m_grid.total)) + 16;
    return {static_cast<double>(m_labelWidth), m_clusters.isEmpty() ? 2.0 : lineHeight() + 2.0,
            std::max(1.0, 1.0 * width() - m_labelWidth - totalsWidth), (totalsRow() + 1.0) * lineHeight()};
}

QRectF HeatMap::cellRect(int row, int column) const {
    const QRectF plot = plotRect();
    const double cellWidth = plot.width() / std::max(1, m_grid.columns);
    return {plot.left() + cellWidth * column, plot.top() + 1.0 * lineHeight() * row, cellWidth, 1.0 * lineHeight()};
}

QRectF HeatMap::spanRect(const TimeRange& range) const {
    return cellRect(0, m_grid.columnOf(range.from)) | cellRect(totalsRow(), m_grid.columnOf(range.until - 1us));
}

QRectF HeatMap::clusterRect(const MissCluster& cluster) const {
    const QRectF span = spanRect(cluster.range());
    const double labelWidth = fontMetrics().horizontalAdvance(tr("Cluster of %1").arg(numberText(cluster.misses))) + 12;
    QRectF rect(0, 0, std::max(span.width(), labelWidth), lineHeight() - 1);
    rect.moveLeft(std::max(0.0, std::min(span.center().x() - rect.width() / 2, width() - rect.width() - 1)));
    return rect;
}

qint64 HeatMap::countAt(int row, int column) const {
    if (column < 0) {
        return row == totalsRow() ? m_grid.total : m_grid.rowTotals[row];
    }
    return row == totalsRow() ? m_grid.columnTotals[column] : m_grid.counts[row][column];
}

QString HeatMap::rowLabel(int row) const {
    if (row == totalsRow()) {
        return tr("All types");
    }
    const QStringList& types = m_grid.rowTypes[row];
    return types.size() == 1 ? types.first() : tr("%1 other types").arg(types.size());
}

HeatMap::Cell HeatMap::cellAt(QPointF point) const {
    const QRectF plot = plotRect();
    Cell cell{std::clamp(static_cast<int>((point.y() - plot.top()) / lineHeight()), 0, totalsRow())};
    if (point.x() < plot.left() || point.x() >= plot.right()) {
        return cell;
    }
    cell.column = static_cast<int>((point.x() - plot.left()) / plot.width() * m_grid.columns);
    double nearest = countAt(cell.row, cell.column) > 0 ? 0 : heatSnapDistance;
    for (int column = 0; column < m_grid.columns; ++column) {
        const double distance = std::abs(cellRect(cell.row, column).center().x() - point.x());
        if (distance < nearest && countAt(cell.row, column) > 0) {
            nearest = distance;
            cell.column = column;
        }
    }
    return cell;
}

const MissCluster* HeatMap::clusterAt(QPointF point) const {
    // The last is painted on top.
    const auto found = std::find_if(m_clusters.crbegin(), m_clusters.crend(),
                                    [&](const MissCluster& cluster) { return clusterRect(cluster).contains(point); });
    return found == m_clusters.crend() ? nullptr : &*found;
}

QString HeatMap::describe(Cell cell) const {
    const QString count = Tr::tr("%Ln events", nullptr, countAt(cell.row, cell.column));
    return cell.column < 0
               ? tr("%1: %2").arg(rowLabel(cell.row), count)
               : tr("%1, %2: %3")
                     .arg(rowLabel(cell.row), rangeText(m_grid.rangeOf(cell.column, cell.column), m_zone), count);
}

void HeatMap::chooseCell(Cell cell) {
    m_cursor = cell;
    setAccessibleDescription(describe(cell));
    choose({m_grid.rowTypes.value(cell.row),
            cell.column < 0 ? std::nullopt : std::optional(m_grid.rangeOf(cell.column, cell.column))});
}

void HeatMap::stepSideways(int step) {
    for (int column = m_cursor.column + step; column >= -1 && column < m_grid.columns; column += step) {
        if (countAt(m_cursor.row, column) > 0) {
            chooseCell({m_cursor.row, column});
            return;
        }
    }
}

bool HeatMap::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    const MissCluster* cluster = clusterAt(help->pos());
    QToolTip::showText(help->globalPos(),
                       items::plainToolTip(cluster ? clusterText(*cluster, m_zone) : describe(cellAt(help->pos()))),
                       this);
    return true;
}

void HeatMap::mousePressEvent(QMouseEvent* event) {
    if (const MissCluster* cluster = clusterAt(event->position())) {
        m_cursor = {totalsRow()};
        choose({.range = cluster->range()});
        return;
    }
    const Cell cell = cellAt(event->position());
    const bool hits = event->position().y() >= plotRect().top() && countAt(cell.row, cell.column) > 0;
    chooseCell(hits ? cell : Cell{totalsRow()});
    if (!hits && plotRect().contains(event->position())) {
        m_cursor = cell; // A drag can begin on an empty cell
    }
}

void HeatMap::mouseMoveEvent(QMouseEvent* event) {
    const QRectF plot = plotRect();
    const Cell cell = cellAt({std::clamp(event->position().x(), plot.left(), plot.right() - 1), event->position().y()});
    if (m_cursor.column < 0 || (cell.column == m_cursor.column && !m_slice.range)) {
        return;
    }
    const EventSlice dragged{
        cell.row == m_cursor.row ? m_grid.rowTypes.value(cell.row) : QStringList(),
        m_grid.rangeOf(std::min(cell.column, m_cursor.column), std::max(cell.column, m_cursor.column))};
    if (dragged != m_slice) {
        choose(dragged);
    }
}

void HeatMap::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_Left:
    case Qt::Key_Right: stepSideways(event->key() == Qt::Key_Left ? -1 : 1); break;
    case Qt::Key_Up:
    case Qt::Key_Down:
        chooseCell({std::clamp(m_cursor.row + (event->key() == Qt::Key_Up ? -1 : 1), 0, totalsRow()), m_cursor.column});
        break;
    case Qt::Key_C:
        if (!m_clusters.isEmpty()) {
            const auto current = std::ranges::find(m_clusters, m_slice.range, &MissCluster::range);
            const qsizetype next =
                current == m_clusters.end() ? 0 : (current - m_clusters.begin() + 1) % m_clusters.size();
            choose({.range = m_clusters[next].range()});
        }
        break;
    case Qt::Key_Escape: chooseCell({totalsRow()}); break;
    default: QWidget::keyPressEvent(event);
    }
}

} // namespace readerdesk::ui
