#pragma once

#include "models/wording/overview/figure.h"

#include <QMap>
#include <QObject>

namespace readerdesk::ui {

/// The latest word on each figure of the overview, from whichever page has read it. The sidebar shows it too.
class Board : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    const QMap<FigureKind, Figure>& figures() const { return m_figures; }
    void post(const QList<Figure>& figures) {
        for (const Figure& figure : figures) {
            m_figures.insert(figure.kind, figure);
        }
        emit changed();
    }
    void clear() {
        m_figures.clear();
        emit changed();
    }

signals:
    void changed();

private:
    QMap<FigureKind, Figure> m_figures;
};

} // namespace readerdesk::ui
