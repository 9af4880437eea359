#pragma once

#include "models/domain/pipeline/traced_event.h"
#include "models/workflows/session/guards.h"

namespace readerdesk::workflows {

constexpr int maxResolveBatch = 10'000;

/// The events with their readers, once each. One that neither billing, our index nor Stripe knows has only its id: it
/// may have been lost more than 30 days ago, so it can be resolved all the same.
QList<TracedEvent> findEventsToResolve(Context& context, QStringList eventIds);

/// Records a note on each event that has none yet, all or nothing, and gives their ids. Billing's rows do not change.
QStringList resolveEvents(Context& context, const QList<TracedEvent>& events, const Approval& approval);

/// What resolving these does and does not do, for a preview.
QString resolvePreviewText(const QList<TracedEvent>& events);
/// One line: the id, the type and the reader.
QString resolveItemText(const TracedEvent& traced);

} // namespace readerdesk::workflows
