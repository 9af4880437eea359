#pragma once

#include "models/core/tone.h"

#include <QIcon>
#include <QPalette>
#include <QStyledItemDelegate>

// Ask for colours while painting, and never keep one: the appearance can change at any time.
namespace readerdesk::ui {

/// Around a page's content, and between its parts.
constexpr int pageMargin = 16;
constexpr int partSpacing = 10;

enum class Appearance { System, Light, Dark };
void applyAppearance(Appearance appearance);

bool isDark(const QPalette& palette);
/// `share` of `over`, on `under`.
QColor blend(const QColor& under, const QColor& over, double share);
/// Readable as text on the palette's backgrounds.
QColor toneColor(Tone tone, const QPalette& palette);
/// A quiet background.
QColor toneFill(Tone tone, const QPalette& palette);
QColor mutedColor(const QPalette& palette);
/// Between parts, and around a card.
QColor lineColor(const QPalette& palette);
/// Around a control.
QColor outlineColor(const QPalette& palette);
/// Under white text, in both appearances.
QColor primaryColor();

/// A shape of its own for each tone: i, tick, triangle, cross. It follows the appearance by itself.
QIcon toneIcon(Tone tone);

QIcon refreshIcon();

/// An icon drawn afresh at every size and in every appearance. `draw` paints in a square of 16 by 16, and starts with
/// a thin pen in the text's colour.
QIcon paintedIcon(const std::function<void(QPainter&)>& draw);

/// Draws items::toneRole as an icon and a colour, and gives rows room to breathe.
class ToneDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override;
};

int rowHeight(const QFontMetrics& metrics);

} // namespace readerdesk::ui
