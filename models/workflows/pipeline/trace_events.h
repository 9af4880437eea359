#pragma once

#include "models/domain/pipeline/traced_event.h"
#include "models/workflows/session/context.h"

// Batched reads, with progress, that the parked queue and the audit share.
namespace readerdesk::workflows {

QHash<QString, Receipt> gatherReceipts(Context& context, const QStringList& eventIds);

/// Billing's rows for these events, in the order given.
QList<TracedEvent> gatherRows(Context& context, const QStringList& eventIds);

/// Fills in each event's reader, their access, and what has become of the event since.
void traceEvents(Context& context, QList<TracedEvent>& events);

} // namespace readerdesk::workflows
