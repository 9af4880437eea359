#pragma once

#include "models/domain/source/source_report.h"
#include "models/items/sample_table.h"
#include "models/items/table_model.h"
#include "models/workflows/draft/check_source.h"
#include "ui/settings/rule_editor.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/table_view.h"

namespace readerdesk::ui {

/// Who has access, on real readers beside Stripe's word. A change of the rule shows at once, and asks nobody.
class AccessStep : public QWidget {
    Q_OBJECT

public:
    AccessStep(Workspace& workspace, workflows::SourceSample sample, const SourceReport& report,
               QWidget* parent = nullptr);

    /// The settings of [access], if the rule was changed.
    SettingValues changedRule() const;
    /// A search for the selected reader. Empty if there is none.
    QString chosenReader() const;
    bool hasFailedCheck() const { return m_failed; }

signals:
    void judged();
    void readerActivated();

private:
    void judge();

    workflows::SourceSample m_sample;
    RuleEditor* m_rule;
    SettingValues m_firstRule;
    items::ListModel<items::JudgedReader>* m_model;
    TableView* m_table;
    QLabel* m_title = heading();
    Notice* m_checks = new Notice;
    bool m_failed = false;
};

} // namespace readerdesk::ui
