#include "ui/overview/figure_tile.h"

#include "models/wording/overview/figures.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QPainter>

namespace readerdesk::ui {

FigureTile::FigureTile(FigureKind kind) : m_kind(kind) {
    setObjectName(codeOf(kind) + "Figure");
    setCursor(Qt::PointingHandCursor);
    setAttribute(Qt::WA_Hover);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* value = new QHBoxLayout;
    value->addWidget(m_mark);
    value->addWidget(m_value, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(pageMargin, 14, pageMargin, 12);
    column->setSpacing(6);
    column->addWidget(muted(heading(labelOf(kind), 1)));
    column->addLayout(value);
    column->addWidget(m_detail);
    column->addStretch(1);
    column->addWidget(m_asOf);
    for (QWidget* part : findChildren<QWidget*>()) {
        part->setAttribute(Qt::WA_TransparentForMouseEvents);
        part->setFocusPolicy(Qt::NoFocus);
    }
}

void FigureTile::present(const std::optional<Figure>& figure, bool reading, Instant now, Zone zone) {
    const Figure shown = figure.value_or(Figure{.value = "…"});
    const bool isOld = shown.asOf && now - *shown.asOf >= readingShelfLife;
    m_mark->setTone(shown.tone);
    m_mark->setHidden(shown.tone == Tone::Neutral);
    m_value->setText(shown.value);
    m_value->setForegroundRole(shown.asOf ? QPalette::WindowText : QPalette::PlaceholderText);
    m_detail->setText(shown.detail);
    const QString asOf = shown.asOf ? asOfText(*shown.asOf, now, zone) : QString();
    m_asOf->setText(reading ? tr("Reading…") : isOld ? tr("%1. F5 reads it again.").arg(asOf) : asOf);
    m_asOf->setForegroundRole(isOld ? QPalette::WindowText : QPalette::PlaceholderText);
    setText(withoutMnemonics(tr("%1: %2. %3 %4").arg(labelOf(m_kind), shown.value, shown.detail, m_asOf->text())));
}

void FigureTile::paintEvent(QPaintEvent* /*event*/) {
    const bool alarming = m_mark->tone() == Tone::Problem;
    const QColor fill = alarming ? toneFill(Tone::Problem, palette()) : palette().button().color();
    const QColor line = alarming ? blend(fill, toneColor(Tone::Problem, palette()), 0.35) : lineColor(palette());
    const double width = hasFocus() ? 2 : 1;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(fill);
    painter.setPen(QPen(hasFocus() || underMouse() ? palette().link().color() : line, width));
    painter.drawRoundedRect(QRectF(rect()).adjusted(width / 2, width / 2, -width / 2, -width / 2), 8, 8);
    painter.setPen(QPen(mutedColor(palette()), 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(QPolygonF({{-4, -4}, {0, 0}, {-4, 4}}).translated(rect().right() - pageMargin, 22));
}

} // namespace readerdesk::ui
