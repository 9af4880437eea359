#include "models/wording/phrases.h"
#include "ui/audit/heat_map.h"
#include "ui/widgets/theme.h"

#include <QLocale>
#include <QPainter>
#include <cmath>

namespace readerdesk::ui {

void HeatMap::paintEvent(QPaintEvent* /*event*/) {
    if (m_grid.columns == 0) {
        return;
    }
    QPainter painter(this);
    const QRectF plot = plotRect();
    painter.fillRect(plot, palette().base());
    for (const TimeRange& range : std::as_const(m_unread)) {
        painter.fillRect(spanRect(range), QBrush(lineColor(palette()), Qt::BDiagPattern));
    }
    paintAxis(painter);
    paintRows(painter);
    painter.setPen(hasFocus() ? palette().highlight().color() : lineColor(palette()));
    painter.drawRect(plot);
    painter.setRenderHint(QPainter::Antialiasing);
    paintClusters(painter);
    paintSlice(painter);
}

void HeatMap::paintRows(QPainter& painter) const {
    const QRectF plot = plotRect();
    const double most = static_cast<double>(std::max<qint64>(2, std::ranges::max(m_grid.columnTotals)));
    for (int row = 0; row <= totalsRow(); ++row) {
        const QRectF line(0, cellRect(row, 0).top(), width(), lineHeight());
        painter.setPen(lineColor(palette()));
        painter.drawLine(QPointF(plot.left(), line.top()), QPointF(plot.right(), line.top()));
        painter.setPen(row == totalsRow() ? mutedColor(palette()) : palette().windowText().color());
        painter.drawText(line, Qt::AlignVCenter,
                         fontMetrics().elidedText(rowLabel(row), Qt::ElideMiddle, m_labelWidth - 10));
        painter.drawText(line.adjusted(0, 0, -2, 0), Qt::AlignVCenter | Qt::AlignRight, numberText(countAt(row, -1)));
        for (int column = 0; column < m_grid.columns; ++column) {
            const qint64 count = countAt(row, column);
            if (count == 0) {
                continue;
            }
            // By the logarithm, and never faint: one miss must show beside a thousand.
            const double heat = 0.4 + 0.6 * std::log(static_cast<double>(count)) / std::log(most);
            const QRectF cell = cellRect(row, column).adjusted(0.5, 1.5, -0.5, -1);
            painter.fillRect(cell, blend(palette().base().color(), toneColor(m_tone, palette()), heat));
            if (const QString text = QString::number(count);
                fontMetrics().horizontalAdvance(text) + 4 <= cell.width()) {
                painter.setPen(heat > 0.65 ? palette().base().color() : palette().text().color());
                painter.drawText(cell, Qt::AlignCenter, text);
            }
        }
    }
}

void HeatMap::paintAxis(QPainter& painter) const {
    const QRectF plot = plotRect();
    const bool showsHours = m_grid.step * m_grid.columns <= 60h;
    const auto timeOf = [this](int column) { return toDateTime(m_grid.rangeOf(column, column).from, m_zone); };
    double free = plot.left();
    for (int column = 0; column < m_grid.columns; ++column) {
        const QDateTime time = timeOf(column);
        const bool newDay = time.date() != timeOf(column - 1).date();
        const double x = cellRect(0, column).left();
        const QString text = QLocale::c().toString(time, newDay ? tr("d MMM") : "HH:mm");
        const double textWidth = fontMetrics().horizontalAdvance(text);
        const bool wanted = newDay || (showsHours && (m_grid.columns <= 12 || time.time().hour() % 3 == 0));
        if (wanted && x >= free && x + textWidth <= width()) {
            painter.setPen(lineColor(palette()));
            painter.drawLine(QPointF(x, plot.top()), QPointF(x, plot.bottom() + 4));
            painter.setPen(mutedColor(palette()));
            painter.drawText(QRectF(x + 2, plot.bottom(), textWidth + 2, lineHeight()), Qt::AlignVCenter, text);
            free = x + textWidth + 12;
        }
    }
}

void HeatMap::paintClusters(QPainter& painter) const {
    const QColor color = toneColor(m_tone, palette());
    for (const MissCluster& cluster : m_clusters) {
        const QRectF label = clusterRect(cluster).adjusted(0.5, 0.5, -0.5, -0.5);
        const bool isChosen = m_slice.range == cluster.range();
        painter.setPen(color);
        painter.setBrush(isChosen ? color : toneFill(m_tone, palette()));
        painter.drawRoundedRect(label, 4, 4);
        painter.setPen(isChosen ? palette().base().color() : color);
        painter.drawText(label, Qt::AlignCenter, tr("Cluster of %1").arg(numberText(cluster.misses)));
    }
}

void HeatMap::paintSlice(QPainter& painter) const {
    if (m_slice == EventSlice()) {
        return;
    }
    QRectF frame = m_slice.range ? spanRect(*m_slice.range) : plotRect();
    if (const qsizetype row = m_grid.rowTypes.indexOf(m_slice.types); row >= 0) {
        frame.setTop(cellRect(row, 0).top());
        frame.setHeight(lineHeight());
    }
    painter.setPen(QPen(palette().highlight(), 2));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(frame.adjusted(-1.5, 0, 1.5, 0), 2, 2);
}

} // namespace readerdesk::ui
