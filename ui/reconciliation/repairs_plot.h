#pragma once

#include "models/domain/runs/run_records.h"

#include <QWidget>

namespace readerdesk::ui {

/// A bar for each hour's repairs, under a line at the alert's threshold.
class RepairsPlot : public QWidget {
    Q_OBJECT

public:
    explicit RepairsPlot(QWidget* parent = nullptr);

    void setHours(QList<HourOfRepairs> hours, int threshold);
    void setZone(Zone zone);
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;

private:
    QRectF plotArea() const;
    double xOf(qsizetype hour) const;
    double yOf(qint64 repairs) const;
    void paintDays(QPainter& painter) const;
    void paintBars(QPainter& painter) const;
    void paintThreshold(QPainter& painter) const;
    QString hourText(const HourOfRepairs& hour) const;
    void describe();

    QList<HourOfRepairs> m_hours;
    HourOfRepairs m_busiest;
    int m_threshold = 1;
    Zone m_zone = Zone::Local;
};

} // namespace readerdesk::ui
