#include "ui/reader/timeline_list.h"

#include "ui/widgets/theme.h"

#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>

namespace readerdesk::ui {
namespace {

using items::TimelineLine;
using items::TimelineModel;

constexpr int linePadding = 10;

class TimelineLineDelegate : public QStyledItemDelegate {
public:
    TimelineLineDelegate(const TimelineModel* lines, QWidget* list)
        : QStyledItemDelegate(list), m_lines(lines), m_list(list) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const TimelineLine& line = m_lines->at(index.row());
        painter->save();
        paintGround(*painter, option, line, index);
        painter->setRenderHint(QPainter::Antialiasing);
        const QRect room = option.rect.adjusted(linePadding, 0, -linePadding / 2, 0);
        const QString text = index.data().toString();
        if (index.column() == TimelineModel::When) {
            write(*painter, room, text, mutedColor(option.palette), Qt::AlignRight);
        } else if (index.column() == TimelineModel::What) {
            paintSummary(*painter, room, option.palette, line, text);
        } else {
            paintStanding(*painter, room, option.palette, line->tone, text);
        }
        painter->restore();
    }

private:
    static void write(QPainter& painter, const QRect& room, const QString& text, const QColor& color,
                      Qt::Alignment alignment = Qt::AlignLeft) {
        painter.setPen(color);
        painter.drawText(room, static_cast<int>(alignment | Qt::AlignVCenter),
                         painter.fontMetrics().elidedText(text, Qt::ElideRight, room.width()));
    }

    void paintGround(QPainter& painter, const QStyleOptionViewItem& option, const TimelineLine& line,
                     const QModelIndex& index) const {
        const QPalette& palette = option.palette;
        const QRect& cell = option.rect;
        const bool isMember = line.form == TimelineLine::Form::Member;
        const QColor ground = blend(palette.base().color(), palette.text().color(), isMember ? 0.025 : 0);
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        const double tint = m_list->hasFocus() ? 0.22 : 0.12;
        painter.fillRect(cell, blend(ground, palette.link().color(), selected ? tint : 0));
        if (!isMember && index.row() > 0) {
            painter.fillRect(QRect(cell.topLeft(), QSize(cell.width(), 1)), lineColor(palette));
        }
        if (selected && index.column() == TimelineModel::When) {
            painter.fillRect(QRect(cell.topLeft(), QSize(3, cell.height())),
                             m_list->hasFocus() ? palette.link().color() : mutedColor(palette));
        }
    }

    static void paintSummary(QPainter& painter, QRect room, const QPalette& palette, const TimelineLine& line,
                             const QString& text) {
        if (line.opens()) {
            const QPointF centre(room.left() + 4, QRectF(room).center().y());
            const QPolygonF chevron = line.form == TimelineLine::Form::Open ? QPolygonF({{-4, -2}, {0, 2}, {4, -2}})
                                                                            : QPolygonF({{-2, -4}, {2, 0}, {-2, 4}});
            painter.setPen(QPen(mutedColor(palette), 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
            painter.drawPolyline(chevron.translated(centre));
        }
        room.setLeft(room.left() + 16);
        if (line.form == TimelineLine::Form::Member) {
            write(painter, room, labelOf(items::sourceOf(*line)), mutedColor(palette));
            room.setLeft(room.left() + painter.fontMetrics().horizontalAdvance('0') * 7);
        }
        write(painter, room, text, palette.text().color());
    }

    /// Only a problem gets a badge, so that it is what the eye finds.
    static void paintStanding(QPainter& painter, QRect room, const QPalette& palette, Tone tone, const QString& text) {
        const int side = painter.fontMetrics().height() - 2;
        const bool isProblem = tone == Tone::Problem || tone == Tone::Warning;
        if (isProblem) {
            const int width = std::min(side + painter.fontMetrics().horizontalAdvance(text) + 18, room.width());
            painter.setPen(Qt::NoPen);
            painter.setBrush(blend(palette.base().color(), toneColor(tone, palette), 0.14));
            painter.drawRoundedRect(QRectF(room.left(), QRectF(room).center().y() - side / 2.0 - 3, width, side + 6), 5,
                                    5);
        }
        if (tone != Tone::Neutral) {
            toneIcon(tone).paint(&painter, QRect(room.left() + 5, room.top(), side, room.height()));
        }
        room.adjust(side + 9, 0, -3, 0);
        write(painter, room, text, isProblem ? toneColor(tone, palette) : mutedColor(palette));
    }

    const TimelineModel* m_lines;
    const QWidget* m_list;
};

} // namespace

TimelineList::TimelineList(Workspace& workspace, items::TimelineModel* lines, QWidget* parent)
    : TableView(workspace, lines, "timeline", tr("Timeline"), parent), m_lines(lines) {
    setItemDelegate(new TimelineLineDelegate(lines, this));
    setSortingEnabled(false);
    setAlternatingRowColors(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    identifyRows([lines](int row) { return lines->at(row).key(); });
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 16);

    QHeaderView* header = horizontalHeader();
    header->hide();
    header->setStretchLastSection(false);
    header->setSectionResizeMode(TimelineModel::What, QHeaderView::Stretch);
    header->resizeSection(TimelineModel::When, fontMetrics().horizontalAdvance("00 May 00:00") + 2 * linePadding);
    header->resizeSection(TimelineModel::Standing, fontMetrics().horizontalAdvance('0') * 14 + 3 * linePadding);

    connect(this, &QAbstractItemView::clicked, this, [this](const QModelIndex& index) {
        const TimelineLine& line = m_lines->at(index.row());
        if (line.opens() && QGuiApplication::keyboardModifiers() == Qt::NoModifier) {
            emit openingWanted(index.row(), line.form == TimelineLine::Form::Closed);
        }
    });
}

QSize TimelineList::minimumSizeHint() const {
    return {TableView::minimumSizeHint().width(), 6 * verticalHeader()->defaultSectionSize()};
}

void TimelineList::keyPressEvent(QKeyEvent* event) {
    int row = currentRow();
    const int key = (event->modifiers() & ~Qt::KeypadModifier) == Qt::NoModifier && row >= 0 ? event->key() : 0;
    if (key == Qt::Key_Left || key == Qt::Key_Right) {
        while (m_lines->at(row).form == TimelineLine::Form::Member) {
            --row;
        }
        if (m_lines->at(row).opens() && (key == Qt::Key_Left || row == currentRow())) {
            emit openingWanted(row, key == Qt::Key_Right);
        }
    } else if ((key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space) && m_lines->at(row).opens()) {
        emit openingWanted(row, m_lines->at(row).form == TimelineLine::Form::Closed);
    } else {
        TableView::keyPressEvent(event);
    }
}

} // namespace readerdesk::ui
