#pragma once

#include "models/domain/reader/offers.h"
#include "ui/reader/report.h"
#include "ui/widgets/notice.h"

class QBoxLayout;
class QProgressBar;

namespace readerdesk::ui {

/// Whether the reader has access, whether they should, why, and the button for what to do next.
class VerdictCard : public Card {
    Q_OBJECT

public:
    explicit VerdictCard(QWidget* parent = nullptr);

    /// While `checking`, Stripe has not answered yet and nothing is offered.
    void setReport(const Report& report, bool checking, Zone zone);
    /// Does what the first button does.
    void takeNextStep();

signals:
    void stepChosen(readerdesk::Offer::Step step);
    void entryChosen(const QString& key);
    void copied(const QString& said);

private:
    QWidget* buildWords(const workflows::ReaderReport& report, bool checking, Zone zone);
    QWidget* evidenceLink(const workflows::ReaderReport& report, const QString& id, const QString& text, Zone zone);
    void showOffers(const workflows::ReaderReport& report);

    ToneMark* m_mark = new ToneMark(Tone::Neutral, 1.7);
    QLabel* m_headline = heading({}, 1.35);
    QBoxLayout* m_column;
    QWidget* m_words = new QWidget;
    QProgressBar* m_checking;
    QList<QPushButton*> m_buttons{button("nextStep", {}), button("otherStep", {})};
    QList<Offer> m_offers;
};

} // namespace readerdesk::ui
