#pragma once

#include "ui/widgets/labels.h"

namespace readerdesk::ui {

/// A rounded box to lay things out in: plain, or tinted by a tone.
class Card : public QWidget {
public:
    using QWidget::QWidget;
    void setTone(std::optional<Tone> tone);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::optional<Tone> m_tone;
};

/// A tinted line with an icon, a text and perhaps a button. It is hidden while it has no text.
class Notice : public Card {
    Q_OBJECT

public:
    explicit Notice(QWidget* parent = nullptr);

    void set(Tone tone, const QString& text, const QString& buttonText = {});
    void clear() { set(Tone::Neutral, {}); }
    QString text() const { return m_text->text(); }

signals:
    void clicked();

private:
    ToneMark* m_mark = new ToneMark;
    QLabel* m_text = paragraph();
    QPushButton* m_button = button("noticeButton", {});
};

} // namespace readerdesk::ui
