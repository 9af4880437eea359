#include "ui/widgets/theme.h"

#include "models/items/roles.h"
#include "ui/widgets/style.h"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>

namespace readerdesk::ui {
namespace {

class PaintedIconEngine : public QIconEngine {
public:
    explicit PaintedIconEngine(std::function<void(QPainter&)> draw) : m_draw(std::move(draw)) {}

    QIconEngine* clone() const override { return new PaintedIconEngine(m_draw); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override {
        const double side = std::min(rect.width(), rect.height());
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setOpacity(mode == QIcon::Disabled ? 0.4 : 1);
        painter->translate(QRectF(rect).center() - QPointF(side, side) / 2);
        painter->scale(side / 16, side / 16);
        painter->setPen(QPen(QApplication::palette().text(), 1.3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter->setBrush(Qt::NoBrush);
        m_draw(*painter);
        painter->restore();
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap pixmap(size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        paint(&painter, pixmap.rect(), mode, state);
        return pixmap;
    }

private:
    std::function<void(QPainter&)> m_draw;
};

void drawToneShape(QPainter& painter, Tone tone) {
    const QPalette palette = QApplication::palette();
    const QColor color = toneColor(tone, palette);
    painter.setPen(QPen(color, 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(color);
    if (tone == Tone::Warning) {
        painter.drawPolygon(QPolygonF({{8, 2}, {14.5, 13.5}, {1.5, 13.5}}));
    } else {
        painter.drawEllipse(QPointF(8, 8), 6.2, 6.2);
    }
    painter.setPen(QPen(palette.base(), 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    switch (tone) {
    case Tone::Neutral: painter.drawLines(QList<QLineF>{{8, 4.8, 8, 4.9}, {8, 7.6, 8, 11.3}}); break;
    case Tone::Good: painter.drawPolyline(QPolygonF({{5, 8.3}, {7.1, 10.4}, {11, 5.9}})); break;
    case Tone::Warning: painter.drawLines(QList<QLineF>{{8, 5.8, 8, 9.2}, {8, 11.7, 8, 11.8}}); break;
    case Tone::Problem: painter.drawLines(QList<QLineF>{{5.5, 5.5, 10.5, 10.5}, {10.5, 5.5, 5.5, 10.5}}); break;
    }
}

QPalette ownPalette(bool dark) {
    const QColor window(dark ? 0x1c1f24 : 0xffffff);
    const QColor text(dark ? 0xe6e8ec : 0x1d2433);
    QPalette palette(QColor(dark ? 0x2a2e36 : 0xffffff), window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, blend(window, text, 0.42));
    }
    palette.setColor(QPalette::Base, window);
    palette.setColor(QPalette::Disabled, QPalette::Button, window);
    palette.setColor(QPalette::AlternateBase, QColor(dark ? 0x16181c : 0xf6f8fa));
    palette.setColor(QPalette::ToolTipBase, window);
    palette.setColor(QPalette::PlaceholderText, mutedColor(palette));
    palette.setColor(QPalette::Highlight, primaryColor());
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, QColor(dark ? 0x8ab4f8 : 0x2458c6));
    return palette;
}

} // namespace

void applyAppearance(Appearance appearance) {
    static const bool systemIsDark = isDark(QApplication::palette());
    if (dynamic_cast<DeskStyle*>(QApplication::style()) == nullptr) {
        QApplication::setStyle(new DeskStyle);
    }
    QPalette palette = ownPalette(appearance == Appearance::System ? systemIsDark : appearance == Appearance::Dark);
    QApplication::setPalette(palette);
    // A selected row is only tinted, so that its icons and colours can still be read.
    palette.setColor(QPalette::Highlight, blend(palette.base().color(), palette.link().color(), 0.17));
    palette.setColor(QPalette::HighlightedText, palette.text().color());
    QApplication::setPalette(palette, "QAbstractItemView");
}

bool isDark(const QPalette& palette) {
    return palette.window().color().lightness() < palette.windowText().color().lightness();
}

QColor blend(const QColor& under, const QColor& over, double share) {
    const auto mix = [share](int from, int to) { return qRound(from + (to - from) * share); };
    return {mix(under.red(), over.red()), mix(under.green(), over.green()), mix(under.blue(), over.blue())};
}

QColor toneColor(Tone tone, const QPalette& palette) {
    const bool dark = isDark(palette);
    switch (tone) {
    case Tone::Good: return {dark ? 0x62cb8aU : 0x18733cU};
    case Tone::Warning: return {dark ? 0xe8b44fU : 0x935a00U};
    case Tone::Problem: return {dark ? 0xf78b85U : 0xbd2a2aU};
    case Tone::Neutral: break;
    }
    return {dark ? 0xa2adbdU : 0x566273U};
}

QColor toneFill(Tone tone, const QPalette& palette) {
    return blend(palette.base().color(), toneColor(tone, palette), isDark(palette) ? 0.12 : 0.07);
}

QColor mutedColor(const QPalette& palette) {
    return blend(palette.window().color(), palette.windowText().color(), 0.68);
}

QColor lineColor(const QPalette& palette) {
    return blend(palette.window().color(), palette.windowText().color(), isDark(palette) ? 0.22 : 0.13);
}

QColor outlineColor(const QPalette& palette) {
    return blend(palette.window().color(), palette.windowText().color(), isDark(palette) ? 0.4 : 0.27);
}

QColor primaryColor() {
    return {0x2f63d6U};
}

QIcon paintedIcon(const std::function<void(QPainter&)>& draw) {
    return QIcon(new PaintedIconEngine(draw));
}

QIcon toneIcon(Tone tone) {
    return paintedIcon([tone](QPainter& painter) { drawToneShape(painter, tone); });
}

QIcon refreshIcon() {
    return paintedIcon([](QPainter& painter) {
        painter.drawArc(QRectF(3, 3, 10, 10), 35 * 16, 300 * 16);
        painter.drawPolyline(QPolygonF({{12.8, 2.4}, {12.8, 5.8}, {9.4, 5.8}}));
    });
}

int rowHeight(const QFontMetrics& metrics) {
    return metrics.height() + 14;
}

QSize ToneDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    return QStyledItemDelegate::sizeHint(option, index).expandedTo({0, rowHeight(option.fontMetrics)});
}

void ToneDelegate::initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const {
    QStyledItemDelegate::initStyleOption(option, index);
    const auto tone = index.data(items::toneRole).value<Tone>();
    if (tone == Tone::Neutral) {
        return;
    }
    option->features |= QStyleOptionViewItem::HasDecoration;
    option->icon = toneIcon(tone);
    option->decorationSize = QSize(1, 1) * option->fontMetrics.height();
    for (const auto role : {QPalette::Text, QPalette::HighlightedText}) {
        option->palette.setColor(role, toneColor(tone, option->palette));
    }
}

} // namespace readerdesk::ui
