#pragma once

#include "models/domain/pipeline/lockout.h"
#include "models/workflows/session/context.h"

#include <span>

// Batched reads, with progress, that the parked queue and the audit share.
namespace readerdesk::workflows {

QHash<QString, Receipt> gatherReceipts(Context& context, const QStringList& eventIds);

/// The site's rows for these events, in the order given.
QList<TracedEvent> gatherRows(Context& context, const QStringList& eventIds);

/// Fills in each event's reader, their access, and what has become of the event since.
void traceEvents(Context& context, QList<TracedEvent>& events, const KnownEvents& known = {});

/// The two halves of traceEvents(), for more events than fit in memory. The first reads what the parked rows of these
/// customers, or of all, say of their subscriptions. What the site handled shows in its subscription rows.
Sightings gatherSightings(Context& context, const std::optional<QStringList>& customerIds);
void traceBatch(Context& context, std::span<TracedEvent> events, const Sightings& seen);

} // namespace readerdesk::workflows
