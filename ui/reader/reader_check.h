#pragma once

#include "ui/reader/report.h"
#include "ui/widgets/workspace.h"

namespace readerdesk::ui {

/// Takes an opened reader to a whole report. It asks Stripe, and reads beside that a history that is still pending.
class ReaderCheck : public QObject {
    Q_OBJECT

public:
    explicit ReaderCheck(Workspace& workspace) : m_workspace(&workspace) {}

    /// Drops any earlier check.
    void start(const Report& opened);
    void drop();

signals:
    /// While `checking`, another follows.
    void reported(const readerdesk::ui::Report& report, bool checking);
    void failed(const readerdesk::Failure& failure);

private:
    using Step = std::function<workflows::ReaderReport(workflows::Context&)>;
    void run(Job& job, const Step& step, Report& into);
    void advance(const Report& latest);

    Workspace* m_workspace;
    Report m_verified;
    Report m_history;
    Job m_stripeJob;
    Job m_historyJob;
};

} // namespace readerdesk::ui
