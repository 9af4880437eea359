#pragma once

#include "models/domain/pipeline/audit.h"
#include "models/workflows/session/context.h"

// Stripe's events against the site's tables, for the audit and for health.
namespace readerdesk::workflows {

/// An audit with nothing counted yet.
Audit beginAudit(Context& context, const TimeRange& range, const Endpoint& endpoint);

/// Counts and lists `listed`, which are all of Stripe's events in the audit's range.
void compareEvents(Context& context, Audit& audit, const QList<EventDigest>& listed);

/// Traces some of `listed` in the light of the others, and gives what it knew of their customers.
KnownEvents traceListed(Context& context, const Audit& audit, QList<TracedEvent>& events,
                        const QList<EventDigest>& listed);

/// Asks Stripe again about those that were undelivered when we indexed them. Gives the ones delivered since.
QList<EventDigest> recheckDeliveries(Context& context, QHash<QString, EventDigest>& events);

} // namespace readerdesk::workflows
