#pragma once

#include "models/wording/pipeline/audit_text.h"
#include "ui/widgets/notice.h"

namespace readerdesk::ui {

/// An audit in words: the finding, the totals, the shape of the misses and the rule behind it.
class AuditSummary : public Card {
    Q_OBJECT

public:
    explicit AuditSummary(QWidget* parent = nullptr);

    void present(const Audit& audit, Zone zone);

private:
    ToneMark* m_mark = new ToneMark(Tone::Neutral, 1.5);
    QLabel* m_headline = heading({}, 1.2);
    QLabel* m_totals = paragraph();
    QLabel* m_shape = paragraph();
    QLabel* m_rule = muted(paragraph(shapeRuleText()));
    QLabel* m_sight = muted(paragraph());
};

} // namespace readerdesk::ui
