#include "ui/reader/access_band.h"

#include "models/domain/timeline/spans.h"
#include "models/items/roles.h"
#include "models/wording/phrases.h"
#include "models/wording/times.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QPainterPath>
#include <QToolTip>

namespace readerdesk::ui {
namespace {

/// Over a longer time, a lockout of a day would be too thin to see.
constexpr auto longestBandPast = std::chrono::days(2 * 365);
constexpr int bandInset = 4;

} // namespace

AccessBand::AccessBand(QWidget* parent) : QWidget(parent) {
    named(this, "accessBand", tr("Paid time against access"));
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

QList<Span> AccessBand::allSpans() const {
    return m_invoiced.paid + m_invoiced.pending + m_invoiced.unpaid + m_access + m_lockedOut;
}

void AccessBand::setTimeline(const Timeline& timeline) {
    const Instant now = m_now = timeline.rules.now;
    m_invoiced = timeline.invoiced;
    m_access = timeline.access;
    m_unseen = timeline.unseen;
    m_lockedOut = spansWithout(spansWithout(timeline.entitled, timeline.access), m_unseen);
    setHidden(allSpans().isEmpty());
    Instant first = now - 24h;
    Instant last = now;
    for (const Span& span : allSpans()) {
        first = std::min(first, span.from);
        last = std::max(last, span.until.value_or(now));
    }
    first = std::max(first, now - longestBandPast);
    // The past is what tickets are about, so the future gets at most a fifth.
    m_until = std::clamp(last, now + (now - first) / 25, now + (now - first) / 4);
    m_from = first - (m_until - first) / 100;
    setAccessibleDescription(describe(now));
    update();
}

void AccessBand::setZone(Zone zone) {
    m_zone = zone;
    setAccessibleDescription(describe(m_marked.value_or(m_now)));
    update();
}

void AccessBand::markMoment(MaybeInstant moment) {
    m_marked = moment;
    update();
}

QSize AccessBand::sizeHint() const {
    return {300, track(2).top() + fontMetrics().height()};
}

QRect AccessBand::track(int row) const {
    const QFontMetrics metrics = fontMetrics();
    const int left = std::max(metrics.horizontalAdvance(tr("Paid")), metrics.horizontalAdvance(tr("Access"))) + 14;
    return {left, bandInset + 2 + row * metrics.height(), std::max(width() - left - bandInset, 1),
            metrics.height() - 5};
}

int AccessBand::positionOf(Instant moment) const {
    const double share =
        std::chrono::duration<double>(std::clamp(moment, m_from, m_until) - m_from) / (m_until - m_from);
    return track(0).left() + qRound(share * track(0).width());
}

Instant AccessBand::momentAt(int x) const {
    const double share = std::clamp(static_cast<double>(x - track(0).left()) / track(0).width(), 0.0, 1.0);
    return m_from + std::chrono::duration_cast<Duration>((m_until - m_from) * share);
}

QList<Instant> AccessBand::turningPoints() const {
    QList<Instant> points{m_now};
    for (const Span& span : allSpans()) {
        points << std::min(span.from, m_now) << std::min(span.until.value_or(m_now), m_now);
    }
    std::ranges::sort(points);
    return points;
}

QString AccessBand::describe(Instant moment) const {
    const QString unsettled = covers(m_invoiced.pending, moment)  ? tr("payment pending")
                              : covers(m_invoiced.unpaid, moment) ? tr("invoiced and not paid")
                                                                  : tr("no payment seen");
    const QString paid = covers(m_invoiced.paid, moment) ? tr("paid") : unsettled;
    const QString access = covers(m_access, moment)   ? tr("access")
                           : covers(m_unseen, moment) ? tr("access not known")
                                                      : tr("no access");
    return tr("%1: %2, %3").arg(zonedMomentText(moment, m_zone), paid, access);
}

void AccessBand::choose(Instant moment) {
    emit momentChosen(moment);
    markMoment(moment);
    setAccessibleDescription(describe(moment));
}

bool AccessBand::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), items::plainToolTip(describe(momentAt(help->x()))), this);
    return true;
}

void AccessBand::mousePressEvent(QMouseEvent* event) {
    choose(momentAt(event->position().toPoint().x()));
}

void AccessBand::keyPressEvent(QKeyEvent* event) {
    const QList<Instant> points = turningPoints();
    const Instant from = m_marked.value_or(m_now);
    // Access follows a payment by seconds, and those two are one step.
    const auto next = std::ranges::upper_bound(points, from + inFlightPeriod);
    const auto afterPrevious = std::ranges::lower_bound(points, from - inFlightPeriod);
    switch (event->key()) {
    case Qt::Key_Left: choose(afterPrevious == points.begin() ? points.first() : *std::prev(afterPrevious)); break;
    case Qt::Key_Right: choose(next == points.end() ? points.last() : *next); break;
    case Qt::Key_Home: choose(points.first()); break;
    case Qt::Key_End: choose(points.last()); break;
    default: QWidget::keyPressEvent(event);
    }
}

void AccessBand::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const QStringList names{tr("Paid"), tr("Access")};
    painter.setPen(mutedColor(palette()));
    QPainterPath corners;
    for (int row = 0; row < names.size(); ++row) {
        painter.drawText(QRect(bandInset, track(row).top() - 4, width(), track(row).height() + 8), Qt::AlignVCenter,
                         names.at(row));
        painter.fillRect(track(row), blend(palette().window().color(), lineColor(palette()), 0.6));
        corners.addRect(track(row).adjusted(-1, -1, 3, 1));
        corners.addRoundedRect(track(row), 4, 4);
    }
    const auto softened = [this](const QColor& color) { return blend(palette().window().color(), color, 0.75); };
    paintSpans(painter, 0, m_invoiced.paid, softened(palette().link().color()));
    paintSpans(painter, 0, m_invoiced.pending, softened(palette().link().color()), Qt::Dense4Pattern);
    paintSpans(painter, 0, m_invoiced.unpaid, toneColor(Tone::Warning, palette()), Qt::DiagCrossPattern);
    paintSpans(painter, 1, m_unseen, lineColor(palette()), Qt::Dense4Pattern);
    paintSpans(painter, 1, m_access, softened(toneColor(Tone::Good, palette())));
    paintSpans(painter, 1, m_lockedOut, toneColor(Tone::Problem, palette()), Qt::BDiagPattern);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillPath(corners, palette().window());
    painter.setRenderHint(QPainter::Antialiasing, false);
    paintAxis(painter);

    painter.setRenderHint(QPainter::Antialiasing);
    if (m_marked) {
        const QPointF tip(positionOf(*m_marked) + 0.5, track(0).top() + 1);
        painter.setPen(Qt::NoPen);
        painter.setBrush(palette().windowText());
        painter.drawPolygon(QPolygonF({tip, tip + QPointF(-5, -6), tip + QPointF(5, -6)}));
    }
    if (hasFocus()) {
        painter.setPen(palette().link().color());
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
    }
}

void AccessBand::paintSpans(QPainter& painter, int row, const QList<Span>& spans, const QColor& color,
                            Qt::BrushStyle pattern) const {
    const QColor ground = palette().window().color();
    const auto fill = [&](Instant from, Instant until, const QColor& shade) {
        if (from >= until || until <= m_from || from >= m_until) {
            return;
        }
        const QRect part(positionOf(from), track(row).top(), std::max(positionOf(until) - positionOf(from), 3),
                         track(row).height());
        painter.fillRect(part, shade);
        painter.fillRect(part, QBrush(ground, pattern));
    };
    for (const Span& span : spans) {
        const Instant until = span.until.value_or(m_until);
        fill(std::max(span.from, m_now), until, blend(ground, color, 0.35));
        fill(span.from, std::min(until, m_now), color);
    }
}

void AccessBand::paintAxis(QPainter& painter) const {
    const int today = positionOf(m_now);
    painter.setPen(palette().windowText().color());
    painter.drawLine(today, track(0).top() - 2, today, track(1).bottom() + 3);

    // Labels go in order of importance, and one that would overlap an earlier one is left out.
    QRegion taken;
    const auto label = [&](int centre, const QString& text, const QColor& color, bool mayShift) {
        QRect box(0, track(2).top() - 2, fontMetrics().horizontalAdvance(text) + 12, fontMetrics().height());
        box.moveLeft(std::max(std::min(centre - box.width() / 2, width() - box.width()), track(0).left() - 6));
        if (mayShift && taken.intersects(box)) {
            box.moveRight(taken.boundingRect().left() - 1);
        }
        if (!taken.intersects(box)) {
            taken += box;
            painter.setPen(color);
            painter.drawText(box, Qt::AlignCenter, text);
            return true;
        }
        return false;
    };
    label(today, tr("now"), palette().windowText().color(), false);
    const auto latest =
        std::find_if(m_lockedOut.rbegin(), m_lockedOut.rend(), [this](const Span& span) { return span.from < m_now; });
    if (latest != m_lockedOut.rend() && latest->until.value_or(m_now) > m_from) {
        const Instant until = std::min(latest->until.value_or(m_now), m_now);
        label(positionOf(latest->from + (until - latest->from) / 2),
              (until == m_now ? tr("locked out for %1") : tr("was locked out for %1"))
                  .arg(durationText(until - latest->from)),
              toneColor(Tone::Problem, palette()), true);
    }
    for (const auto& [spans, text] :
         {std::pair{m_invoiced.unpaid, tr("not paid")}, {m_invoiced.pending, tr("payment pending")}}) {
        if (!spans.isEmpty() && spans.last().until > m_from) {
            label(positionOf(spans.last().from), text, toneColor(Tone::Warning, palette()), true);
        }
    }
    if (!m_unseen.isEmpty() && m_unseen.first().until > m_from + (m_now - m_from) / 4) {
        label(positionOf(m_from + (*m_unseen.first().until - m_from) / 2), tr("earlier access not known"),
              mutedColor(palette()), true);
    }
    constexpr int mostDates = 7;
    const auto step = std::max<Duration>((m_now - m_from) / mostDates, 24h);
    for (Instant moment = m_from + (m_now - m_from) / mostDates / 3; moment < m_now; moment += step) {
        if (const int x = positionOf(moment); label(x, dayText(moment, m_zone), mutedColor(palette()), false)) {
            painter.drawLine(x, track(1).bottom() + 1, x, track(1).bottom() + 3);
        }
    }
}

} // namespace readerdesk::ui
