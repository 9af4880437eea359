#pragma once

#include "models/domain/reader/offers.h"
#include "models/wording/reader/verdict_text.h"
#include "ui/reader/report.h"
#include "ui/widgets/notice.h"

namespace readerdesk::ui {

class CheckedStamp;

/// Whether the reader has access, whether they should, why, and the button for what to do next.
class VerdictCard : public Card {
    Q_OBJECT

public:
    explicit VerdictCard(QWidget* parent = nullptr);

    /// While `checking`, Stripe or the history is still being read, and nothing is offered.
    void setReport(const Report& report, bool checking, Zone zone);
    /// Does what the first button does.
    void takeNextStep();

signals:
    void stepChosen(readerdesk::Offer::Step step);
    void entryChosen(const QString& key);
    void copied(const QString& said);
    void refreshWanted();

private:
    QWidget* buildWords(const workflows::ReaderReport& report, const VerdictText& text, Zone zone);
    QWidget* buildEvidence(const workflows::ReaderReport& report, Zone zone);
    QWidget* evidenceLink(const workflows::ReaderReport& report, const QString& id, const QString& text, Zone zone);
    void showOffers(const workflows::ReaderReport& report);

    ToneMark* m_mark = new ToneMark(Tone::Neutral, 1.7);
    QLabel* m_headline = heading({}, 1.35);
    CheckedStamp* m_stamp;
    QLabel* m_aged;
    QWidget* m_words = new QWidget;
    QWidget* m_evidence = new QWidget;
    QList<QPushButton*> m_buttons{button("nextStep", {}), button("otherStep", {})};
    QList<Offer> m_offers;
};

} // namespace readerdesk::ui
