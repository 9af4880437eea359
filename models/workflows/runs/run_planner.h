#pragma once

#include "models/workflows/runs/survey.h"

namespace readerdesk::workflows {

/// Asks the policy about a run's readers: first on what the survey saw, and then on each one's own gathering.
class RunPlanner {
public:
    /// `mandate` says what was left out. The planner adds all else that binds a run.
    RunPlanner(Context& context, Mandate mandate);

    /// Surveys, and decides on every nominee. Whoever would lose something is gathered, until a brake holds the rest.
    /// Those who wait for access come first.
    void plan(RunScope scope, const Brakes& brakes, const QStringList& held);
    /// Gathers the nominee afresh, and decides again. Revocations that the plan did not count are held.
    void confirm(qsizetype index);

    QList<Nominee>& nominees() { return m_survey.nominees; }
    qint64 checked() const { return m_survey.checked; }
    const Rules& rules() const { return m_rules; }

private:
    Toll lookClosely(const Brakes& brakes);
    void decideFor(Nominee& nominee, const std::optional<QStringList>& revocable = {}) const;
    void gather(qsizetype index, bool wholeHistory);

    Context* m_context;
    Mandate m_mandate;
    Rules m_rules;
    Survey m_survey;
    QHash<QString, QString> m_causes;
    ReadTroubles m_troubles;
};

} // namespace readerdesk::workflows
