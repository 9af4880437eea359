#pragma once

#include "models/domain/runs/run_plan.h"
#include "models/workflows/session/context.h"

// The reading half of a run: it streams both sides, and keeps only what differs.
namespace readerdesk::workflows {

/// Causes are worked out for this many differences at most, which bounds the payloads that a run holds.
constexpr int mostCausesInARun = 2000;

/// Stripe's events for the subscriptions that differ.
struct EventsRead {
    QHash<QString, QList<StripeEvent>> bySubscription;
    Instant wholeFrom = Instant::max(); ///< From then on none is left out
};

struct Survey {
    QList<Difference> differences; ///< Without their comparisons
    qint64 checked = 0;
    QStringList skipped; ///< Subscriptions that differ and have just changed at Stripe
    EventsRead events;
    std::optional<Endpoint> endpoint;
};

/// `held` are looked at whatever the scope. Throws a refusal if the key is of another mode or account.
Survey survey(Context& context, RunScope scope, const QStringList& held);

/// Tells one bad subscription, which a run can do without, from a Stripe that is down. Any thread may use it.
class ReadTroubles {
public:
    void noteSuccess() { m_inARow = 0; }
    /// Gives the message for the subscription's hold, or throws `failure` on.
    QString noteFailure(const QString& subscriptionId, const Failure& failure);

private:
    std::atomic<int> m_inARow = 0;
};

} // namespace readerdesk::workflows
