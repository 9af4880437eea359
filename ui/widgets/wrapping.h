#pragma once

#include <QBoxLayout>
#include <QSplitter>

// For a window that has half of a laptop's screen.
namespace readerdesk::ui {

/// A row of controls that goes on in further lines where it does not fit. In each, what has a stretch takes the rest.
class WrappingRow : public QHBoxLayout {
public:
    using QHBoxLayout::QHBoxLayout;

    QSize minimumSize() const override;
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;
    int minimumHeightForWidth(int width) const override { return heightForWidth(width); }
    void setGeometry(const QRect& rect) override;

private:
    /// Each item's place, by its index, within this width.
    QList<QRect> arrange(int width) const;
    int wantedWidth(int index) const;
};

/// Side by side where there is room, and otherwise one above the other.
class TurningSplitter : public QSplitter {
public:
    TurningSplitter() { setChildrenCollapsible(false); }
    QSize minimumSizeHint() const override;

protected:
    void resizeEvent(QResizeEvent* event) override;
};

} // namespace readerdesk::ui
