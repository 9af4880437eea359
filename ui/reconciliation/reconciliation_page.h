#pragma once

#include "models/workflows/runs/run_review.h"
#include "ui/widgets/page.h"
#include "ui/widgets/state_pane.h"

class QTabWidget;

namespace readerdesk::ui {

class AffectedTab;
class ExemptionsTab;
class HeldTab;
class RepairsPlot;
class RunsTab;

/// What scheduled reconciliation has repaired and held, and whom a run would help now.
class ReconciliationPage : public Page {
    Q_OBJECT

public:
    explicit ReconciliationPage(Workspace& workspace);

    void refresh() override;
    /// `tab` is runs, held, affected or exemptions; or locked_out, which also checks the last 7 days with Stripe.
    void open(const QString& tab) override;

private:
    void buildSummary();
    void present(workflows::RunOverview overview);
    void presentStatus(const RepairStatus& status);
    void presentFailure(const Failure& failure);
    void enableLedgerTabs(bool enabled);

    Notice* m_notice = new Notice;
    QWidget* m_summary = new QWidget;
    Card* m_card = new Card;
    ToneMark* m_mark = new ToneMark(Tone::Neutral, 1.5);
    QLabel* m_headline = heading({}, 1.2);
    QLabel* m_findings = paragraph();
    QLabel* m_lastRuns = paragraph();
    RepairsPlot* m_plot;
    QTabWidget* m_tabs;
    RunsTab* m_runs;
    HeldTab* m_held;
    AffectedTab* m_affected;
    ExemptionsTab* m_exemptions;
    StatePane* m_pane;
    std::optional<qint64> m_waiting; ///< Holds, when they were last read
    Job m_job;
};

} // namespace readerdesk::ui
