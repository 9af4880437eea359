#include "ui/shell/icons.h"

#include "ui/widgets/theme.h"

#include <QPainter>

namespace readerdesk::ui {
namespace {

constexpr int arcDegree = 16;

void drawPageSymbol(QPainter& painter, const QString& name) {
    if (name == u"reader") {
        painter.drawEllipse(QPointF(8, 5), 2.8, 2.8);
        painter.drawArc(QRectF(2.5, 10, 11, 8), 0, 180 * arcDegree);
    } else if (name == u"escalations") {
        painter.drawPolyline(QPolygonF({{3.5, 14}, {3.5, 2.5}, {13, 2.5}, {10.5, 6}, {13, 9.5}, {3.5, 9.5}}));
    } else if (name == u"overview") {
        painter.drawArc(QRectF(2, 3.5, 12, 12), -25 * arcDegree, 230 * arcDegree);
        painter.drawLine(QPointF(8, 9.8), QPointF(10.6, 6.6));
        painter.drawEllipse(QPointF(8, 9.8), 0.7, 0.7);
    } else if (name == u"parked") {
        painter.drawPolygon(QPolygonF({{4, 3}, {12, 3}, {14, 9}, {14, 13}, {2, 13}, {2, 9}}));
        painter.drawPolyline(QPolygonF({{2, 9}, {5.5, 9}, {6.5, 10.8}, {9.5, 10.8}, {10.5, 9}, {14, 9}}));
    } else if (name == u"audit") {
        for (const QPointF corner : {QPointF(2.5, 2.5), QPointF(9, 2.5), QPointF(2.5, 9)}) {
            painter.drawRoundedRect(QRectF(corner, QSizeF(4.5, 4.5)), 1, 1);
        }
        painter.drawPolyline(QPolygonF({{9.2, 11.5}, {10.9, 13.2}, {13.8, 9.4}}));
    } else if (name == u"health") {
        painter.drawPolyline(QPolygonF({{1.5, 8.5}, {4.5, 8.5}, {6.5, 3}, {9.5, 13}, {11.5, 8.5}, {14.5, 8.5}}));
    } else if (name == u"reconciliation") {
        painter.drawLines(QList<QLineF>{{2.5, 5, 13.5, 5}, {2.5, 11, 13.5, 11}});
        painter.drawPolyline(QPolygonF({{11, 2.5}, {13.5, 5}, {11, 7.5}}));
        painter.drawPolyline(QPolygonF({{5, 8.5}, {2.5, 11}, {5, 13.5}}));
    } else {
        painter.drawEllipse(QPointF(8, 8), 5.8, 5.8);
        painter.drawPolyline(QPolygonF({{8, 4.8}, {8, 8.2}, {10.4, 9.6}}));
    }
}

} // namespace

QIcon pageIcon(const QString& name) {
    return paintedIcon([name](QPainter& painter) { drawPageSymbol(painter, name); });
}

QIcon arrowIcon(bool leftward) {
    return paintedIcon([way = leftward ? -1 : 1](QPainter& painter) {
        painter.translate(8, 8);
        painter.scale(way, 1);
        painter.drawLine(QPointF(-5.5, 0), QPointF(5.5, 0));
        painter.drawPolyline(QPolygonF({{1.2, -4.3}, {5.5, 0}, {1.2, 4.3}}));
    });
}

QIcon searchIcon() {
    return paintedIcon([](QPainter& painter) {
        painter.drawEllipse(QPointF(7, 7), 4.2, 4.2);
        painter.drawLine(QPointF(10.2, 10.2), QPointF(13.5, 13.5));
    });
}

QIcon applicationIcon() {
    return paintedIcon([](QPainter& painter) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(0x2f68c4));
        painter.drawRoundedRect(QRectF(0.5, 0.5, 15, 15), 3, 3);
        painter.setBrush(Qt::NoBrush);
        painter.setPen(QPen(Qt::white, 1.1, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolygon(QPolygonF({{8, 5.2}, {13, 4}, {13, 11}, {8, 12.2}, {3, 11}, {3, 4}}));
        painter.drawLine(QPointF(8, 5.2), QPointF(8, 12.2));
    });
}

} // namespace readerdesk::ui
