#include "ui/widgets/notice.h"

#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QPainter>

namespace readerdesk::ui {

void Card::setTone(std::optional<Tone> tone) {
    m_tone = tone;
    update();
}

void Card::paintEvent(QPaintEvent* /*event*/) {
    const QColor fill = m_tone ? toneFill(*m_tone, palette()) : palette().base().color();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(fill);
    painter.setPen(m_tone ? blend(fill, toneColor(*m_tone, palette()), 0.3) : lineColor(palette()));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
}

Notice::Notice(QWidget* parent) : Card(parent) {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 6, 8, 6);
    layout->setSpacing(8);
    layout->addWidget(m_mark);
    layout->addWidget(m_text, 1);
    layout->addWidget(m_button);
    m_button->setAutoDefault(false);
    connect(m_button, &QPushButton::clicked, this, &Notice::clicked);
    clear();
}

void Notice::set(Tone tone, const QString& text, const QString& buttonText) {
    setTone(tone);
    m_mark->setTone(tone);
    m_text->setText(text);
    m_button->setText(buttonText);
    m_button->setHidden(buttonText.isEmpty());
    // Showing a widget that has no parent yet would flash a window of its own.
    if (text.isEmpty() || parentWidget() != nullptr) {
        setHidden(text.isEmpty());
    } else {
        setAttribute(Qt::WA_WState_ExplicitShowHide, false);
    }
}

} // namespace readerdesk::ui
