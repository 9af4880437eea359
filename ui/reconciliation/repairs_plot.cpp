#include "ui/reconciliation/repairs_plot.h"

#include "models/wording/times.h"
#include "ui/widgets/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace readerdesk::ui {

RepairsPlot::RepairsPlot(QWidget* parent) : QWidget(parent) {
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
}

void RepairsPlot::setHours(QList<HourOfRepairs> hours, int threshold) {
    m_hours = std::move(hours);
    m_threshold = threshold;
    m_busiest = m_hours.isEmpty() ? HourOfRepairs() : std::ranges::max(m_hours, {}, &HourOfRepairs::repairs);
    describe();
}

void RepairsPlot::setZone(Zone zone) {
    m_zone = zone;
    describe();
}

QSize RepairsPlot::sizeHint() const {
    return {fontMetrics().horizontalAdvance('0') * 70, fontMetrics().height() * 7};
}

QSize RepairsPlot::minimumSizeHint() const {
    return {sizeHint().width() / 2, sizeHint().height()};
}

void RepairsPlot::describe() {
    setAccessibleDescription(m_busiest.repairs == 0 ? tr("None in the last 7 days")
                                                    : tr("Most: %1").arg(hourText(m_busiest)));
    update();
}

QString RepairsPlot::hourText(const HourOfRepairs& hour) const {
    return Tr::tr("%Ln in the hour from %1", nullptr, hour.repairs).arg(momentText(hour.hour, m_zone));
}

QRectF RepairsPlot::plotArea() const {
    const int line = fontMetrics().height();
    return QRectF(rect()).adjusted(1, line + 6, -2, -line - 3);
}

double RepairsPlot::xOf(qsizetype hour) const {
    return plotArea().left() + plotArea().width() * double(hour) / double(m_hours.size());
}

double RepairsPlot::yOf(qint64 repairs) const {
    const double top = std::max(double(m_busiest.repairs), 1.15 * m_threshold);
    return plotArea().bottom() - plotArea().height() * double(repairs) / top;
}

void RepairsPlot::paintEvent(QPaintEvent* /*event*/) {
    if (m_hours.isEmpty()) {
        return;
    }
    QPainter painter(this);
    const QString title = tr("Repairs an hour");
    painter.setPen(palette().color(QPalette::WindowText));
    painter.drawText(rect(), Qt::AlignLeft | Qt::AlignTop, title);
    painter.setPen(mutedColor(palette()));
    const int room = width() - fontMetrics().horizontalAdvance(title) - pageMargin;
    painter.drawText(rect(), Qt::AlignRight | Qt::AlignTop,
                     fontMetrics().elidedText(accessibleDescription(), Qt::ElideRight, room));
    paintDays(painter);
    paintBars(painter);
    paintThreshold(painter);
}

void RepairsPlot::paintDays(QPainter& painter) const {
    const QRectF area = plotArea();
    painter.setPen(lineColor(palette()));
    painter.drawLine(area.bottomLeft(), area.bottomRight());
    for (qsizetype index = 1; index < m_hours.size(); ++index) {
        const QDate day = toDateTime(m_hours[index].hour, m_zone).date();
        if (day == toDateTime(m_hours[index - 1].hour, m_zone).date()) {
            continue;
        }
        const double x = xOf(index);
        const QString label = QLocale().toString(day, tr("d MMM"));
        painter.setPen(lineColor(palette()));
        painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom() + 4));
        if (x + 3 + fontMetrics().horizontalAdvance(label) <= width()) {
            painter.setPen(mutedColor(palette()));
            painter.drawText(QPointF(x + 3, height() - fontMetrics().descent()), label);
        }
    }
}

void RepairsPlot::paintBars(QPainter& painter) const {
    const double bottom = plotArea().bottom();
    for (qsizetype index = 0; index < m_hours.size(); ++index) {
        if (const qint64 repairs = m_hours[index].repairs; repairs > 0) {
            // A single repair stays visible beside an hour of hundreds.
            const double top = std::min(yOf(repairs), bottom - 2);
            painter.fillRect(QRectF(xOf(index), top, std::max(2.0, xOf(1) - xOf(0) - 0.5), bottom - top),
                             toneColor(repairs >= m_threshold ? Tone::Problem : Tone::Warning, palette()));
        }
    }
}

void RepairsPlot::paintThreshold(QPainter& painter) const {
    const QRectF area = plotArea();
    const double y = std::round(yOf(m_threshold));
    painter.setPen(QPen(toneColor(Tone::Problem, palette()), 1, Qt::DashLine));
    painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y));
    const bool fitsAbove = y - fontMetrics().height() >= area.top();
    painter.drawText(QPointF(area.left() + 2, fitsAbove ? y - 4 : y + fontMetrics().ascent() + 2),
                     tr("Incident from %1").arg(m_threshold));
}

bool RepairsPlot::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip || m_hours.isEmpty()) {
        return QWidget::event(event);
    }
    // Bars are thin, so the pointer need only be near one.
    constexpr double reach = 5;
    const auto* help = static_cast<QHelpEvent*>(event);
    const HourOfRepairs* nearest = nullptr;
    for (qsizetype index = 0; index < m_hours.size(); ++index) {
        if (std::abs((xOf(index) + xOf(index + 1)) / 2 - help->x()) <= reach &&
            (!nearest || m_hours.at(index).repairs > nearest->repairs)) {
            nearest = &m_hours.at(index);
        }
    }
    QToolTip::showText(help->globalPos(), nearest ? hourText(*nearest) : QString(), this);
    return true;
}

} // namespace readerdesk::ui
