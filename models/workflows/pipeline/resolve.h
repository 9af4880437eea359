#pragma once

#include "models/domain/pipeline/resolve.h"
#include "models/workflows/session/guards.h"

namespace readerdesk::workflows {

constexpr int maxResolveBatch = 10'000;

/// The events with their readers, once each. One that neither the site, our index nor Stripe knows has only its id.
QList<TracedEvent> findEventsToResolve(Context& context, QStringList eventIds);

/// Events from an earlier reading, as the database has them now.
QList<TracedEvent> rereadEvents(Context& context, QList<TracedEvent> events);

struct EventsToResolve {
    QList<TracedEvent> events;
    qint64 further = 0;    ///< Those past the most that is resolved at a time
    bool rowsOnly = false; ///< For ResolveChoice
};
/// The open parked rows that a repair or a later event has mended.
EventsToResolve findRepairedRows(Context& context);

/// Records a note on each event that the plan previews, in one transaction. The site's rows do not change.
/// Refuses a plan with an unknown id.
ResolvePlan resolveEvents(Context& context, ResolvePlan plan, const Approval& approval);
ResolvePlan reopenEvents(Context& context, ResolvePlan plan, const Approval& approval);

} // namespace readerdesk::workflows
