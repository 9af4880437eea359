#include "ui/settings/rule_editor.h"

#include "models/wording/source/fields.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/theme.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QSpinBox>

namespace readerdesk::ui {

RuleEditor::RuleEditor(const AccessRule& rule, QWidget* parent)
    : QWidget(parent), m_untilPeriodEnd(new QCheckBox(tr("Access also &ends with the paid period"))),
      m_grace(named(new QSpinBox, "access.grace_minutes", tr("Grace after the period, in minutes"))) {
    constexpr int columns = 4;
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(partSpacing);
    for (const QString& status : subscriptionStatuses()) {
        auto* box = named(new QCheckBox(statusText(status)), "status-" + status, statusText(status));
        box->setChecked(rule.statuses.contains(status));
        grid->addWidget(box, int(m_statuses.size() / columns), int(m_statuses.size() % columns));
        m_statuses.append({status, box});
        connect(box, &QCheckBox::toggled, this, &RuleEditor::edited);
    }

    m_untilPeriodEnd->setObjectName("access.until_period_end");
    m_untilPeriodEnd->setChecked(rule.untilPeriodEnd);
    m_grace->setRange(0, maxGraceMinutes);
    m_grace->setSuffix(tr(" minutes"));
    m_grace->setValue(int(rule.grace.count()));
    m_grace->setEnabled(rule.untilPeriodEnd);
    QLabel* graceLabel = plainLabel(tr("&Grace after the period"));
    graceLabel->setBuddy(m_grace);
    const int row = grid->rowCount();
    grid->addWidget(m_untilPeriodEnd, row, 0, 1, 2);
    grid->addWidget(graceLabel, row, 2, Qt::AlignRight);
    grid->addWidget(m_grace, row, 3);
    connect(m_untilPeriodEnd, &QCheckBox::toggled, m_grace, &QWidget::setEnabled);
    connect(m_untilPeriodEnd, &QCheckBox::toggled, this, &RuleEditor::edited);
    connect(m_grace, &QSpinBox::valueChanged, this, &RuleEditor::edited);
}

AccessRule RuleEditor::rule() const {
    QStringList statuses;
    for (const auto& [status, box] : m_statuses) {
        if (box->isChecked()) {
            statuses.append(status);
        }
    }
    return {statuses, m_untilPeriodEnd->isChecked(), std::chrono::minutes(m_grace->value())};
}

SettingValues RuleEditor::values() const {
    return {{"access.statuses", rule().statuses},
            {"access.until_period_end", m_untilPeriodEnd->isChecked()},
            {"access.grace_minutes", m_grace->value()}};
}

} // namespace readerdesk::ui
