#pragma once

#include "models/wording/pipeline/health_check_text.h"
#include "ui/health/ping_watch.h"
#include "ui/widgets/page.h"
#include "ui/widgets/state_pane.h"
#include "ui/widgets/table_view.h"

class QGridLayout;

namespace readerdesk::ui {

/// The runbook as one button: one state, its evidence, every check, and what to do.
class HealthPage : public Page {
    Q_OBJECT

public:
    explicit HealthPage(Workspace& workspace);

    void refresh() override;

protected:
    void becameOutOfDate() override;

private:
    QWidget* buildContent();
    QWidget* buildStateCard();
    QWidget* buildStepsCard();
    void check();
    void offerWatch();
    void present();
    void presentSteps(const QStringList& steps);

    Card* m_card = new Card;
    ToneMark* m_mark = new ToneMark(Tone::Neutral, 1.6);
    QLabel* m_title = heading();
    QLabel* m_evidence = paragraph();
    QLabel* m_inference = paragraph();
    items::ListModel<CheckLine>* m_checks;
    TableView* m_table;
    QGridLayout* m_steps = nullptr;
    StatePane* m_pane;
    PingWatch* m_watch;
    QPushButton* m_watchButton = button("healthWatchPing", tr("Watch for a ping"));
    std::optional<Health> m_health; ///< Nothing while it is being checked
    Job m_job;
};

} // namespace readerdesk::ui
