#pragma once

#include "models/workflows/runs/screening.h"

// What Stripe's events say has changed lately.
namespace readerdesk::workflows {

/// Causes are worked out for this many readers at most, which bounds the payloads that a run holds.
constexpr int mostCausesInARun = 2000;

/// Stripe's events for the subscriptions that differ.
struct EventsRead {
    QHash<QString, QList<StripeEvent>> bySubscription;
    Instant wholeFrom = Instant::max(); ///< From then on none is left out
};

struct RecentChanges {
    QSet<QString> subscriptions; ///< To ask Stripe about
    EventsRead events;
};

/// Stripe makes no event for some changes, so only an ending that the site has too is taken on trust. The events of
/// the `suspect` subscriptions are kept, with those of any whose latest event differs from its row.
RecentChanges readRecentChanges(Context& context, Instant since, QSet<QString> suspect, Screening& screening);

QSet<QString> subscriptionsChangedSince(const Context& context, Instant since);

} // namespace readerdesk::workflows
