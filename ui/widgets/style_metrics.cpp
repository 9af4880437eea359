#include "ui/widgets/style.h"

#include <QAbstractItemView>
#include <QStyleOption>

namespace readerdesk::ui {
namespace {

/// It has no arrows, so the groove is the whole bar.
QRect scrollBarPart(const QStyleOptionSlider& bar, QStyle::SubControl part) {
    const bool across = bar.orientation == Qt::Horizontal;
    const int whole = across ? bar.rect.width() : bar.rect.height();
    const double shown = bar.pageStep / std::max(1.0, 1.0 * bar.maximum - bar.minimum + bar.pageStep);
    const int length = std::min(whole, std::max(28, qRound(whole * shown)));
    const int start =
        QStyle::sliderPositionFromValue(bar.minimum, bar.maximum, bar.sliderPosition, whole - length, bar.upsideDown);
    const auto span = [&](int from, int size) {
        return QStyle::visualRect(bar.direction, bar.rect,
                                  across ? QRect(from, 0, size, bar.rect.height())
                                         : QRect(0, from, bar.rect.width(), size));
    };
    switch (part) {
    case QStyle::SC_ScrollBarGroove: return span(0, whole);
    case QStyle::SC_ScrollBarSlider: return span(start, length);
    case QStyle::SC_ScrollBarSubPage: return span(0, start);
    case QStyle::SC_ScrollBarAddPage: return span(start + length, whole - start - length);
    default: return {};
    }
}

bool isFramedField(const QStyleOption* option) {
    const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
    return frame != nullptr && frame->lineWidth > 0;
}

} // namespace

int DeskStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const {
    const int usual = QProxyStyle::pixelMetric(metric, option, widget);
    switch (metric) {
    case PM_DefaultFrameWidth: // Room for the rounded corners
        return qobject_cast<const QAbstractScrollArea*>(widget) ? 3 : usual;
    case PM_FocusFrameHMargin: // Beside a cell's text
        return qobject_cast<const QAbstractItemView*>(widget) ? 5 : usual;
    case PM_HeaderMargin: return 6;
    case PM_ScrollBarExtent: return 12;
    case PM_SplitterWidth: return 10;
    case PM_TabBarTabHSpace: return 22;
    case PM_TabBarTabVSpace: return 16;
    case PM_TabBarTabOverlap:
    case PM_TabBarTabShiftVertical: return 0;
    case PM_IndicatorWidth:
    case PM_IndicatorHeight: return 16;
    default: return usual;
    }
}

int DeskStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* returned) const {
    return hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_EtchDisabledText
               ? 0
               : QProxyStyle::styleHint(hint, option, widget, returned);
}

QSize DeskStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                                  const QWidget* widget) const {
    const QSize usual = QProxyStyle::sizeFromContents(type, option, contents, widget);
    const int height = option == nullptr ? 0 : std::max(usual.height(), option->fontMetrics.height() + 14);
    switch (type) {
    case CT_PushButton: return {contents.width() + 24, height};
    case CT_ComboBox:
    case CT_SpinBox: return {usual.width() + 8, height};
    case CT_LineEdit: return isFramedField(option) ? QSize(usual.width() + 10, height) : usual;
    default: return usual;
    }
}

QRect DeskStyle::subElementRect(SubElement element, const QStyleOption* option, const QWidget* widget) const {
    const QRect usual = QProxyStyle::subElementRect(element, option, widget);
    return element == SE_LineEditContents && isFramedField(option) ? usual.adjusted(5, 0, -5, 0) : usual;
}

QRect DeskStyle::subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                                const QWidget* widget) const {
    if (const auto* bar = qstyleoption_cast<const QStyleOptionSlider*>(option); bar && control == CC_ScrollBar) {
        return scrollBarPart(*bar, part);
    }
    const QRect usual = QProxyStyle::subControlRect(control, option, part, widget);
    const bool isText = (control == CC_ComboBox && part == SC_ComboBoxEditField) ||
                        (control == CC_SpinBox && part == SC_SpinBoxEditField);
    return isText ? usual.adjusted(4, 1, 0, -1) : usual;
}

} // namespace readerdesk::ui
