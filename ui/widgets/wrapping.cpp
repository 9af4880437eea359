#include "ui/widgets/wrapping.h"

namespace readerdesk::ui {

int WrappingRow::wantedWidth(int index) const {
    constexpr int enoughForText = 220;
    const QLayoutItem* item = itemAt(index);
    const int wanted = item->sizeHint().width();
    return stretch(index) > 0 ? std::max(item->minimumSize().width(), std::min(wanted, enoughForText)) : wanted;
}

QList<QRect> WrappingRow::arrange(int width) const {
    const int gap = std::max(spacing(), 0);
    const auto isFlexible = [this](int index) { return stretch(index) > 0 || itemAt(index)->spacerItem(); };
    QList<QRect> places(count());
    for (int first = 0, top = 0; first < count();) {
        int end = first;
        int used = -gap;
        int flexible = 0;
        for (; end < count(); ++end) {
            const int more = itemAt(end)->isEmpty() ? 0 : gap + wantedWidth(end);
            if (used > 0 && more > 0 && used + more > width) {
                break;
            }
            used += more;
            flexible += isFlexible(end) && (more > 0 || itemAt(end)->spacerItem()) ? 1 : 0;
        }
        int height = 0;
        for (int index = first, left = 0; index < end; ++index) {
            QLayoutItem* item = itemAt(index);
            const int extra = flexible > 0 && isFlexible(index) ? std::max(0, width - used) / flexible : 0;
            if (item->isEmpty()) {
                left += item->spacerItem() ? extra : 0;
                continue;
            }
            const int own = std::min(width, wantedWidth(index) + extra);
            places[index] = QRect(left, top, own, 0);
            height =
                std::max(height, item->hasHeightForWidth() ? item->heightForWidth(own) : item->sizeHint().height());
            left += own + gap;
        }
        for (; first < end; ++first) {
            places[first].setHeight(height);
        }
        top += height + gap;
    }
    return places;
}

QSize WrappingRow::minimumSize() const {
    QSize least(0, 0);
    for (int index = 0; index < count(); ++index) {
        least = least.expandedTo(itemAt(index)->minimumSize());
    }
    return least.grownBy(contentsMargins());
}

int WrappingRow::heightForWidth(int width) const {
    const QMargins margins = contentsMargins();
    int height = 0;
    for (const QRect& place : arrange(width - margins.left() - margins.right())) {
        height = std::max(height, place.top() + place.height());
    }
    return height + margins.top() + margins.bottom();
}

void WrappingRow::setGeometry(const QRect& rect) {
    QHBoxLayout::setGeometry(rect);
    const QRect inside = rect.marginsRemoved(contentsMargins());
    const QList<QRect> places = arrange(inside.width());
    for (int index = 0; index < count(); ++index) {
        if (!itemAt(index)->isEmpty()) {
            itemAt(index)->setGeometry(places.at(index).translated(inside.topLeft()));
        }
    }
}

QSize TurningSplitter::minimumSizeHint() const {
    int width = 0;
    for (int index = 0; index < count(); ++index) {
        width = std::max(width, widget(index)->minimumSizeHint().width());
    }
    return {width, QSplitter::minimumSizeHint().height()};
}

void TurningSplitter::resizeEvent(QResizeEvent* event) {
    setOrientation(width() < fontMetrics().height() * 52 ? Qt::Vertical : Qt::Horizontal);
    QSplitter::resizeEvent(event);
}

} // namespace readerdesk::ui
