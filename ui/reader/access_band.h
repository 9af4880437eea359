#pragma once

#include "models/domain/timeline/timeline.h"

#include <QWidget>

namespace readerdesk::ui {

/// When a reader had paid, above when they had access, with the stretches between the two marked.
/// A click chooses a moment, and so do the arrow keys, from one turning point to the next.
class AccessBand : public QWidget {
    Q_OBJECT

public:
    explicit AccessBand(QWidget* parent = nullptr);

    /// It hides itself where there is nothing to draw.
    void setTimeline(const Timeline& timeline);
    void setZone(Zone zone);
    /// Draws a pointer, and emits nothing.
    void markMoment(MaybeInstant moment);
    int positionOf(Instant moment) const;

    QSize sizeHint() const override;

signals:
    void momentChosen(readerdesk::Instant moment);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QRect track(int row) const;
    Instant momentAt(int x) const;
    QList<Span> allSpans() const;
    QList<Instant> turningPoints() const;
    QString describe(Instant moment) const;
    void choose(Instant moment);
    void paintSpans(QPainter& painter, int row, const QList<Span>& spans, const QColor& color,
                    Qt::BrushStyle pattern = Qt::NoBrush) const;
    void paintAxis(QPainter& painter) const;

    InvoicedTime m_invoiced;
    QList<Span> m_access;
    QList<Span> m_unseen;
    QList<Span> m_lockedOut;
    Instant m_now;
    Instant m_from;
    Instant m_until = m_from + 1h;
    MaybeInstant m_marked;
    Zone m_zone = Zone::Local;
};

} // namespace readerdesk::ui
