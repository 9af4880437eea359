#include "ui/widgets/labels.h"
#include "ui/widgets/style.h"
#include "ui/widgets/theme.h"

#include <QPainter>
#include <QStyleOption>
#include <QTableView>

namespace readerdesk::ui {
namespace {

bool isIn(const QStyleOption& option, QStyle::StateFlag state) {
    return option.state.testFlag(state);
}

bool isFilled(const QStyleOption& option, const QWidget* widget) {
    return widget != nullptr && isPrimary(widget) && isIn(option, QStyle::State_Enabled);
}

void paintBox(QPainter& painter, const QRectF& rect, const QBrush& fill, const QPen& outline, double radius = 6) {
    const double inset = outline.widthF() / 2;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(fill);
    painter.setPen(outline);
    painter.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius, radius);
    painter.restore();
}

void paintStroke(QPainter& painter, const QPointF& centre, const QPolygonF& points, const QColor& color) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(color, 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(points.translated(centre));
    painter.restore();
}

void paintChevron(QPainter& painter, const QStyleOption& option, const QRectF& rect, double down = 1) {
    paintStroke(painter, rect.center(), QPolygonF({{-3.2, -1.6 * down}, {0, 1.6 * down}, {3.2, -1.6 * down}}),
                mutedColor(option.palette));
}

void paintUnderline(QPainter& painter, const QRect& rect, const QColor& color, int thickness = 1) {
    painter.fillRect(rect.left(), rect.bottom() + 1 - thickness, rect.width(), thickness, color);
}

QPen controlOutline(const QStyleOption& option) {
    if (!isIn(option, QStyle::State_Enabled)) {
        return lineColor(option.palette);
    }
    return isIn(option, QStyle::State_HasFocus) ? QPen(option.palette.link(), 2) : QPen(outlineColor(option.palette));
}

/// Darker under the pointer, and more so when pressed.
QColor underPointer(const QStyleOption& option, const QColor& fill, const QColor& shade) {
    const bool pressed = isIn(option, QStyle::State_Sunken) || isIn(option, QStyle::State_On);
    const bool hovered = isIn(option, QStyle::State_MouseOver) && isIn(option, QStyle::State_Enabled);
    return blend(fill, shade, pressed ? 0.14 : hovered ? 0.06 : 0);
}

void paintButton(QPainter& painter, const QStyleOption& option, bool filled) {
    const QPalette& palette = option.palette;
    if (!filled) {
        paintBox(painter, option.rect, underPointer(option, palette.button().color(), palette.buttonText().color()),
                 controlOutline(option));
        return;
    }
    const QColor fill = underPointer(option, primaryColor(), Qt::black);
    paintBox(painter, option.rect, fill, fill);
    if (isIn(option, QStyle::State_HasFocus)) {
        paintBox(painter, option.rect.adjusted(2, 2, -2, -2), Qt::NoBrush, QColor(Qt::white), 4);
    }
}

void paintCheckBox(QPainter& painter, const QStyleOption& option) {
    const bool ticked = isIn(option, QStyle::State_On);
    if (!ticked && !isIn(option, QStyle::State_NoChange)) {
        paintBox(painter, option.rect, option.palette.base(), mutedColor(option.palette), 4);
        return;
    }
    const QColor fill = isIn(option, QStyle::State_Enabled) ? primaryColor() : outlineColor(option.palette);
    paintBox(painter, option.rect, fill, fill, 4);
    paintStroke(painter, QRectF(option.rect).center(),
                ticked ? QPolygonF({{-3.6, 0.2}, {-1.1, 2.7}, {3.6, -2.7}}) : QPolygonF({{-3.5, 0}, {0, 0}, {3.5, 0}}),
                Qt::white);
}

template <typename Option>
Option withText(Option option, const QColor& color) {
    option.palette.setColor(QPalette::ButtonText, color);
    option.palette.setColor(QPalette::WindowText, color);
    return option;
}

} // namespace

void DeskStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const {
    const QPalette& palette = option->palette;
    const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
    if (element == PE_PanelButtonCommand) {
        paintButton(*painter, *option, isFilled(*option, widget));
    } else if (element == PE_PanelButtonTool) {
        paintBox(*painter, option->rect, underPointer(*option, palette.window().color(), palette.text().color()),
                 isIn(*option, State_AutoRaise) ? QPen(Qt::NoPen) : controlOutline(*option));
    } else if (element == PE_PanelLineEdit && frame != nullptr && frame->lineWidth > 0) {
        paintBox(*painter, option->rect, palette.base(), controlOutline(*option));
    } else if (element == PE_Frame || element == PE_FrameTabWidget) {
        const bool focused = element == PE_Frame && isIn(*option, State_HasFocus);
        paintBox(*painter, option->rect, palette.base(), focused ? palette.link().color() : lineColor(palette),
                 widget != nullptr && widget->isWindow() ? 0 : 6);
    } else if (element == PE_FrameTabBarBase) {
        paintUnderline(*painter, option->rect, lineColor(palette));
    } else if (element == PE_IndicatorCheckBox) {
        paintCheckBox(*painter, *option);
    } else if (element == PE_IndicatorArrowDown) {
        paintChevron(*painter, *option, option->rect.translated(-2, 0));
    } else if (element != PE_FrameStatusBarItem) {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
    if (element == PE_PanelItemViewRow && qobject_cast<const QTableView*>(widget)) {
        paintUnderline(*painter, option->rect, blend(palette.base().color(), lineColor(palette), 0.55));
    }
}

void DeskStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const {
    const QPalette& palette = option->palette;
    const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
    const auto* tab = qstyleoption_cast<const QStyleOptionTab*>(option);
    const auto* header = qstyleoption_cast<const QStyleOptionHeader*>(option);
    const bool selected = isIn(*option, State_Selected);
    if (element == CE_PushButtonLabel && button != nullptr && isFilled(*option, widget)) {
        const QStyleOptionButton white = withText(*button, Qt::white);
        QProxyStyle::drawControl(element, &white, painter, widget);
    } else if (element == CE_TabBarTabShape) {
        if (selected || isIn(*option, State_MouseOver)) {
            paintUnderline(*painter, option->rect, selected ? palette.link().color() : outlineColor(palette), 2);
        }
    } else if (element == CE_TabBarTabLabel && tab != nullptr && isIn(*option, State_Enabled)) {
        const QStyleOptionTab tinted = withText(*tab, selected ? palette.link().color() : mutedColor(palette));
        QProxyStyle::drawControl(element, &tinted, painter, widget);
    } else if (element == CE_HeaderSection || element == CE_HeaderEmptyArea) {
        painter->fillRect(option->rect, palette.base());
        paintUnderline(*painter, option->rect, lineColor(palette));
    } else if (element == CE_HeaderLabel && header != nullptr) {
        const QStyleOptionHeader quiet = withText(*header, mutedColor(palette));
        QProxyStyle::drawControl(element, &quiet, painter, widget);
    } else if (element == CE_Splitter) {
        if (isIn(*option, State_MouseOver)) {
            paintBox(*painter, option->rect.adjusted(4, 4, -4, -4), outlineColor(palette), Qt::NoPen, 1);
        }
    } else {
        QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void DeskStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                                   const QWidget* widget) const {
    const QPalette& palette = option->palette;
    const auto part = [&](SubControl which) { return subControlRect(control, option, which, widget); };
    if (control == CC_ComboBox) {
        paintBox(*painter, option->rect, palette.base(), controlOutline(*option));
        paintChevron(*painter, *option, part(SC_ComboBoxArrow).translated(-2, 0));
    } else if (control == CC_SpinBox) {
        paintBox(*painter, option->rect, palette.base(), controlOutline(*option));
        paintChevron(*painter, *option, part(SC_SpinBoxUp).translated(-2, 1), -1);
        paintChevron(*painter, *option, part(SC_SpinBoxDown).translated(-2, -1));
    } else if (control == CC_ScrollBar) {
        painter->fillRect(option->rect, palette.base());
        paintBox(*painter, part(SC_ScrollBarSlider).adjusted(3, 3, -3, -3),
                 isIn(*option, State_MouseOver) ? mutedColor(palette) : outlineColor(palette), Qt::NoPen, 3);
    } else {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

} // namespace readerdesk::ui
