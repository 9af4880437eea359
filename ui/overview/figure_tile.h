#pragma once

#include "models/wording/overview/figure.h"
#include "ui/widgets/labels.h"

namespace readerdesk::ui {

/// One figure, as a card that is clicked to open its list.
class FigureTile : public QAbstractButton {
    Q_OBJECT

public:
    explicit FigureTile(FigureKind kind);

    /// While `reading`, an earlier figure stays in view.
    void present(const std::optional<Figure>& figure, bool reading, Instant now, Zone zone);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    FigureKind m_kind;
    ToneMark* m_mark = new ToneMark(Tone::Neutral, 1.4);
    QLabel* m_value = heading({}, 1.8);
    QLabel* m_detail = paragraph();
    QLabel* m_asOf = muted(paragraph());
};

} // namespace readerdesk::ui
