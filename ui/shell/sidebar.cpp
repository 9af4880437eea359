#include "ui/shell/sidebar.h"

#include "ui/shell/icons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/theme.h"

#include <QPainter>

namespace readerdesk::ui {
namespace {

class SidebarDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const int line = option.fontMetrics.height();
        return {option.fontMetrics.horizontalAdvance(index.data().toString()) + line * 5, line * 2 + 6};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const QPalette& palette = option.palette;
        const QColor accent = palette.color(QPalette::Active, QPalette::Link);
        const QRect box = option.rect.adjusted(8, 2, -8, -2);
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (selected || option.state.testFlag(QStyle::State_MouseOver)) {
            painter->setPen(option.state.testFlag(QStyle::State_HasFocus) ? QPen(accent, 1.5) : QPen(Qt::NoPen));
            painter->setBrush(blend(palette.window().color(), accent, selected ? 0.18 : 0.07));
            painter->drawRoundedRect(box, 6, 6);
        }
        const int side = option.fontMetrics.height() + 2;
        index.data(Qt::DecorationRole).value<QIcon>().paint(painter, box.left() + 10, box.top(), side, box.height());
        QFont font = option.font;
        font.setWeight(selected ? QFont::DemiBold : QFont::Normal);
        painter->setFont(font);
        painter->setPen(palette.windowText().color());
        painter->drawText(box.adjusted(side + 19, 0, 0, 0), Qt::AlignVCenter, index.data().toString());
        painter->restore();
    }
};

} // namespace

Sidebar::Sidebar(const QList<PageEntry>& entries, QWidget* parent) : QListWidget(parent) {
    named(this, "sidebar", tr("Pages"));
    setItemDelegate(new SidebarDelegate(this));
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setViewportMargins(0, 8, 0, 0);
    viewport()->setAutoFillBackground(false);
    viewport()->setAttribute(Qt::WA_Hover);
    for (const PageEntry& entry : entries) {
        const QKeySequence shortcut = pageShortcut(count());
        auto* item = new QListWidgetItem(pageIcon(entry.name), entry.title, this);
        item->setToolTip(shortcut.toString(QKeySequence::NativeText));
    }
    setFixedWidth(std::max(sizeHintForColumn(0), fontMetrics().height() * 10));
    setCurrentRow(0);
}

QKeySequence pageShortcut(int row) {
    return {Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + row)};
}

} // namespace readerdesk::ui
