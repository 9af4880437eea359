#include "ui/shell/sidebar.h"

#include "models/items/roles.h"
#include "models/wording/overview/figures.h"
#include "ui/shell/icons.h"
#include "ui/widgets/board.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/theme.h"

#include <QPainter>

namespace readerdesk::ui {
namespace {

constexpr int badgeRole = items::firstOwnRole;

std::optional<FigureKind> figureOfPage(const QString& name) {
    static const QMap<QString, FigureKind> kinds = {{"escalations", FigureKind::Escalations},
                                                    {"parked", FigureKind::Parked},
                                                    {"health", FigureKind::Delivery},
                                                    {"reconciliation", FigureKind::Holds}};
    return kinds.contains(name) ? std::optional(kinds.value(name)) : std::nullopt;
}

QString badgeText(const Figure& figure) {
    if (!figure.asOf || !figure.needsAttention()) {
        return {};
    }
    if (!figure.count) {
        return "!";
    }
    return *figure.count > 999 ? QString("999+") : QString::number(*figure.count);
}

void paintBadge(QPainter& painter, const QStyleOptionViewItem& option, const QModelIndex& index, const QRect& box,
                bool folded) {
    const QString text = index.data(badgeRole).toString();
    if (text.isEmpty()) {
        return;
    }
    QFont font = option.font;
    font.setPointSizeF(font.pointSizeF() * (folded ? 0.75 : 0.88));
    font.setWeight(QFont::DemiBold);
    const QFontMetrics metrics(font);
    const int height = metrics.height() + (folded ? 2 : 4);
    QRect pill(0, 0, std::max(height, metrics.horizontalAdvance(text) + (folded ? 6 : 10)), height);
    pill.moveTopRight(folded ? box.topRight() + QPoint(5, -1)
                             : QPoint(box.right() - 6, box.center().y() + 1 - height / 2));
    const QColor color = toneColor(index.data(items::toneRole).value<Tone>(), option.palette);
    painter.setPen(Qt::NoPen);
    painter.setBrush(blend(option.palette.base().color(), color, 0.16));
    painter.drawRoundedRect(pill, height / 2.0, height / 2.0);
    painter.setFont(font);
    painter.setPen(color);
    painter.drawText(pill, Qt::AlignCenter, text);
}

class SidebarDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return {1, option.fontMetrics.height() * 2 + 6};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const QPalette& palette = option.palette;
        const QColor accent = palette.color(QPalette::Active, QPalette::Link);
        const QRect box = option.rect.adjusted(8, 2, -8, -2);
        const int side = option.fontMetrics.height() + 2;
        const bool folded = box.width() < side * 4;
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (selected || option.state.testFlag(QStyle::State_MouseOver)) {
            painter->setPen(option.state.testFlag(QStyle::State_HasFocus) ? QPen(accent, 1.5) : QPen(Qt::NoPen));
            painter->setBrush(blend(palette.alternateBase().color(), accent, selected ? 0.14 : 0.06));
            painter->drawRoundedRect(box, 6, 6);
        }
        index.data(Qt::DecorationRole).value<QIcon>().paint(painter, box.left() + 10, box.top(), side, box.height());
        if (!folded) {
            QFont font = option.font;
            font.setWeight(selected ? QFont::DemiBold : QFont::Normal);
            painter->setFont(font);
            painter->setPen(selected ? accent : palette.windowText().color());
            painter->drawText(box.adjusted(side + 19, 0, 0, 0), Qt::AlignVCenter, index.data().toString());
        }
        paintBadge(*painter, option, index, box, folded);
        painter->restore();
    }
};

} // namespace

Sidebar::Sidebar(Workspace& workspace, const QList<PageEntry>& entries, QWidget* parent)
    : QListWidget(parent), m_workspace(&workspace), m_entries(entries) {
    named(this, "sidebar", tr("Pages"));
    setItemDelegate(new SidebarDelegate(this));
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setViewportMargins(0, 8, 0, 0);
    setBackgroundRole(QPalette::AlternateBase);
    setAutoFillBackground(true);
    viewport()->setAutoFillBackground(false);
    viewport()->setAttribute(Qt::WA_Hover);
    for (const PageEntry& entry : entries) {
        new QListWidgetItem(pageIcon(entry.name), entry.title, this);
    }
    setFolded(false);
    setCurrentRow(0);
    presentCounts();
    connect(&workspace.board(), &Board::changed, this, &Sidebar::presentCounts);
}

void Sidebar::setFolded(bool folded) {
    const int line = fontMetrics().height();
    int longest = 0;
    for (const PageEntry& entry : std::as_const(m_entries)) {
        longest = std::max(longest, fontMetrics().horizontalAdvance(entry.title));
    }
    setFixedWidth(folded ? line + 38 : longest + line * 8);
}

void Sidebar::presentCounts() {
    const Instant now = fromDateTime(QDateTime::currentDateTimeUtc());
    for (int row = 0; row < count(); ++row) {
        const PageEntry& entry = m_entries.at(row);
        const std::optional<FigureKind> kind = figureOfPage(entry.name);
        const Figure figure = kind ? m_workspace->board().figures().value(*kind) : Figure();
        const QString standing =
            figure.asOf ? tr("%1: %2. %3.")
                              .arg(labelOf(figure.kind), figure.value, asOfText(*figure.asOf, now, m_workspace->zone()))
                        : QString();
        const QString title = tr("%1 (%2)").arg(entry.title, pageShortcut(row).toString(QKeySequence::NativeText));
        item(row)->setData(badgeRole, badgeText(figure));
        item(row)->setData(items::toneRole, QVariant::fromValue(figure.tone));
        item(row)->setData(Qt::AccessibleDescriptionRole, standing);
        item(row)->setToolTip(items::plainToolTip((title + u'\n' + standing).trimmed()));
    }
}

QKeySequence pageShortcut(int row) {
    return {Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + row)};
}

} // namespace readerdesk::ui
