#include "ui/shell/page_frame.h"

#include "ui/shell/page_stack.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QScrollBar>

namespace readerdesk::ui {
namespace {

/// A scroll area gives its content the height that it would like, which for lists is far more than they need.
class FramedColumn : public QWidget {
public:
    FramedColumn(const QList<QWidget*>& above, PageStack* pages, QWidget* parent)
        : QWidget(parent), m_above(above), m_pages(pages) {
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(0);
        for (QWidget* each : above) {
            column->addWidget(each);
        }
        column->addWidget(pages, 1);
    }

    QSize minimumSizeHint() const override { return {m_pages->currentWidget()->minimumSizeHint().width(), 0}; }

    int heightForWidth(int width) const override {
        const auto wanted = [width](const QWidget* widget) {
            return widget->hasHeightForWidth() ? widget->heightForWidth(width) : widget->sizeHint().height();
        };
        const QWidget* page = m_pages->currentWidget();
        const int line = fontMetrics().height();
        const int forLists = line * (width < line * 56 ? 40 : 32);
        int height =
            page->findChild<QAbstractItemView*>() ? std::max(forLists, page->minimumSizeHint().height()) : wanted(page);
        for (const QWidget* each : m_above) {
            height += each->isHidden() ? 0 : wanted(each);
        }
        return height;
    }

private:
    QList<QWidget*> m_above;
    PageStack* m_pages;
};

} // namespace

PageFrame::PageFrame(const QList<QWidget*>& above, PageStack* pages, QWidget* parent) : QScrollArea(parent) {
    named(this, "pageFrame", tr("Page"));
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    setWidget(new FramedColumn(above, pages, viewport()));
    connect(pages, &PageStack::moved, this, [this] {
        widget()->updateGeometry();
        verticalScrollBar()->setValue(0);
    });
}

} // namespace readerdesk::ui
