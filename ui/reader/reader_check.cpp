#include "ui/reader/reader_check.h"

#include "models/items/discard.h"

namespace readerdesk::ui {

void ReaderCheck::start(const Report& opened) {
    drop();
    run(
        m_stripeJob,
        [opened](workflows::Context& context) {
            return workflows::verifyReader(context, *opened, workflows::Depth::Timeline);
        },
        m_verified);
    if (opened->facts.stored.historyPending) {
        run(
            m_historyJob, [opened](workflows::Context& context) { return workflows::readHistory(context, *opened); },
            m_history);
    }
}

void ReaderCheck::drop() {
    m_stripeJob.drop();
    m_historyJob.drop();
    items::discard(std::pair(std::exchange(m_verified, {}), std::exchange(m_history, {})));
}

void ReaderCheck::run(Job& job, const Step& step, Report& into) {
    job.start(
        m_workspace->session(),
        [step](workflows::Context& context) {
            return Report(std::make_shared<workflows::ReaderReport>(step(context)));
        },
        [this, &into](const Report& report) {
            into = report;
            advance(report);
        },
        [this](const Failure& failure) {
            drop();
            emit failed(failure);
        });
}

void ReaderCheck::advance(const Report& latest) {
    if (m_verified && !m_verified->facts.stored.historyPending) {
        drop();
        emit reported(latest, false);
    } else if (m_verified && m_history) {
        run(
            m_stripeJob,
            [verified = m_verified, history = m_history](workflows::Context& context) {
                return workflows::completeReport(context, *verified, history->facts.stored, workflows::Depth::Timeline);
            },
            m_verified);
    } else {
        emit reported(latest, true);
    }
}

} // namespace readerdesk::ui
