#include "ui/reader/reader_title.h"

#include "ui/widgets/labels.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QPainter>
#include <QTextBoundaryFinder>

namespace readerdesk::ui {
namespace {

class TitleLine : public QLabel {
public:
    explicit TitleLine(const QString& name) {
        setObjectName(name);
        setTextFormat(Qt::PlainText);
        setTextInteractionFlags(Qt::TextSelectableByMouse);
        setMinimumWidth(1);
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        if (const QString shown = fontMetrics().elidedText(text(), Qt::ElideRight, width()); shown != text()) {
            QPainter(this).drawText(rect(), Qt::AlignVCenter, shown);
        } else {
            QLabel::paintEvent(event);
        }
    }
};

class InitialDisc : public QLabel {
protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(blend(palette().window().color(), palette().link().color(), 0.16));
        painter.drawEllipse(rect());
        painter.setPen(palette().link().color());
        painter.drawText(rect(), Qt::AlignCenter, text());
    }
};

} // namespace

ReaderTitle::ReaderTitle(QWidget* parent)
    : QWidget(parent), m_initial(new InitialDisc), m_name(new TitleLine("readerName")),
      m_about(muted(new TitleLine("readerAbout"))) {
    QFont large = font();
    large.setPointSizeF(large.pointSizeF() * 1.25);
    large.setWeight(QFont::DemiBold);
    m_name->setFont(large);
    m_initial->setFont(large);
    m_initial->setTextFormat(Qt::PlainText);
    m_initial->setFixedSize(QSize(1, 1) * (2 * fontMetrics().height() + 6));

    auto* lines = new QVBoxLayout;
    lines->setSpacing(1);
    lines->addWidget(m_name);
    lines->addWidget(m_about);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(partSpacing);
    row->addWidget(m_initial);
    row->addLayout(lines, 1);
    setMinimumWidth(1);
}

void ReaderTitle::set(const QString& name, const QString& about) {
    m_initial->setText(name.left(QTextBoundaryFinder(QTextBoundaryFinder::Grapheme, name).toNextBoundary()).toUpper());
    m_name->setText(name);
    m_about->setText(about);
    m_about->setHidden(about.isEmpty());
    setPlainToolTip(this, (name + '\n' + about).trimmed());
}

void ReaderTitle::resizeEvent(QResizeEvent* /*event*/) {
    m_initial->setHidden(width() < fontMetrics().horizontalAdvance('0') * 50);
}

} // namespace readerdesk::ui
