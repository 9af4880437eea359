#pragma once

#include "models/core/tone.h"

#include <QLabel>
#include <QPushButton>

// Qt reads labels and tooltips as HTML when they look like it. Everything made here shows text as it is.
namespace readerdesk::ui {

/// One line.
QLabel* plainLabel(const QString& text = {}, QWidget* parent = nullptr);
/// Wraps, and can be selected with the mouse.
QLabel* paragraph(const QString& text = {}, QWidget* parent = nullptr);
/// Bold, and `scale` times the usual size.
QLabel* heading(const QString& text = {}, double scale = 1.3, QWidget* parent = nullptr);
/// Makes a label quieter, and returns it.
QLabel* muted(QLabel* label);

/// `objectName` is for tests and for remembered state, `spoken` for screen readers. Returns the widget.
template <typename Widget>
Widget* named(Widget* widget, const QString& objectName, const QString& spoken) {
    widget->setObjectName(objectName);
    widget->setAccessibleName(spoken);
    return widget;
}

QPushButton* button(const QString& objectName, const QString& text, QWidget* parent = nullptr);
/// Fills the button with the accent colour, and returns it. A page or a dialog shows one such button at a time.
QPushButton* primary(QPushButton* button, bool filled = true);
bool isPrimary(const QWidget* widget);
void pressOnCtrlEnter(QPushButton* button);

/// For someone else's text in a button, a menu or a tab, where & would mark a shortcut.
QString withoutMnemonics(QString text);
void setPlainToolTip(QWidget* widget, const QString& text);
/// Enables the widget if `whyNot` is empty. Otherwise its tooltip says why not.
void enableUnless(QWidget* widget, const QString& whyNot);

/// A tone's icon, `scale` times as high as a line of text.
class ToneMark : public QWidget {
public:
    explicit ToneMark(Tone tone = Tone::Neutral, double scale = 1.1, QWidget* parent = nullptr);
    void setTone(Tone tone);
    Tone tone() const { return m_tone; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Tone m_tone;
};

} // namespace readerdesk::ui
