#pragma once

#include "models/workflows/repair/resend.h"

namespace readerdesk::workflows {

/// Sends an approved plan, watches the site's rows, and records each intent and result.
class ResendBatch {
public:
    ResendBatch(Context& context, const ResendPlan& plan, QString reason, std::chrono::seconds wait);

    QList<ResendOutcome> run();

private:
    /// Sent, and not yet seen.
    struct Watched {
        qsizetype index;
        QString actionId;
        std::chrono::steady_clock::time_point deadline;
        QString doubt; ///< Why Stripe may not have got the request
    };

    void sendInOrder();
    void reassess(qsizetype index);
    void send(qsizetype index);
    void awaitTrial(qsizetype index);
    void watchWhile(const std::function<bool(const Watched&)>& isAwaited);
    void look();
    bool seemsUndelivered(const ResendItem& item, const Sighting& seen) const;
    void conclude(const Watched& watched, const ResendOutcome& outcome);
    void leaveUnsent(qsizetype index, ResendRefusal refusal, const QString& message);
    void abandon(const Failure& failure);
    QString otherWaysToResend(const QString& eventId) const;
    void reportProgress() const;

    Context* m_context;
    store::Store m_store; ///< Deaf to a stop request: what was sent must still be looked at and recorded
    ResendPlan m_plan;
    QString m_reason;
    std::chrono::seconds m_wait;
    QList<ResendOutcome> m_outcomes;
    QList<Watched> m_watched;
    QSet<QString> m_arrived;
    std::optional<std::pair<ResendRefusal, QString>> m_halt; ///< Why no more are sent
};

} // namespace readerdesk::workflows
