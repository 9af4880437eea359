#pragma once

#include "models/settings/setting_keys.h"

#include <QWidget>

class QCheckBox;
class QSpinBox;

namespace readerdesk::ui {

/// The controls of an access rule.
class RuleEditor : public QWidget {
    Q_OBJECT

public:
    explicit RuleEditor(const AccessRule& rule, QWidget* parent = nullptr);

    AccessRule rule() const;
    /// As the settings of [access].
    SettingValues values() const;

signals:
    void edited();

private:
    QList<std::pair<QString, QCheckBox*>> m_statuses;
    QCheckBox* m_untilPeriodEnd;
    QSpinBox* m_grace;
};

} // namespace readerdesk::ui
