#include "ui/widgets/labels.h"

#include "models/items/roles.h"
#include "ui/widgets/style.h"
#include "ui/widgets/theme.h"

#include <QPainter>
#include <QShortcut>

namespace readerdesk::ui {

QLabel* plainLabel(const QString& text, QWidget* parent) {
    auto* label = new QLabel(parent);
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QLabel* paragraph(const QString& text, QWidget* parent) {
    QLabel* label = plainLabel(text, parent);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setMinimumWidth(1); // Or one long word would widen the window
    return label;
}

QLabel* heading(const QString& text, double scale, QWidget* parent) {
    QLabel* label = plainLabel(text, parent);
    QFont font = label->font();
    font.setPointSizeF(font.pointSizeF() * scale);
    font.setWeight(QFont::DemiBold);
    label->setFont(font);
    return label;
}

QLabel* muted(QLabel* label) {
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QPushButton* button(const QString& objectName, const QString& text, QWidget* parent) {
    auto* made = new QPushButton(text, parent);
    made->setObjectName(objectName);
    return made;
}

QPushButton* primary(QPushButton* button, bool filled) {
    button->setProperty(primaryProperty, filled);
    button->update();
    return button;
}

bool isPrimary(const QWidget* widget) {
    return widget->property(primaryProperty).toBool();
}

void pressOnCtrlEnter(QPushButton* button) {
    auto* keys = new QShortcut(button);
    keys->setKeys({Qt::CTRL | Qt::Key_Return, Qt::CTRL | Qt::Key_Enter});
    keys->setAutoRepeat(false);
    QObject::connect(keys, &QShortcut::activated, button, &QPushButton::click);
}

QString withoutMnemonics(QString text) {
    return text.replace('&', "&&");
}

void setPlainToolTip(QWidget* widget, const QString& text) {
    widget->setToolTip(items::plainToolTip(text));
    widget->setAccessibleDescription(text);
}

void enableUnless(QWidget* widget, const QString& whyNot) {
    widget->setEnabled(whyNot.isEmpty());
    setPlainToolTip(widget, whyNot);
}

ToneMark::ToneMark(Tone tone, double scale, QWidget* parent) : QWidget(parent), m_tone(tone) {
    setFixedSize(QSize(1, 1) * qRound(fontMetrics().height() * scale));
}

void ToneMark::setTone(Tone tone) {
    m_tone = tone;
    update();
}

void ToneMark::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    toneIcon(m_tone).paint(&painter, rect());
}

} // namespace readerdesk::ui
