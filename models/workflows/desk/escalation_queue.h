#pragma once

#include "models/domain/desk/escalations.h"
#include "models/workflows/session/context.h"

// These read only the database. They throw unless Installation::ledgerReadable.
namespace readerdesk::workflows {

/// The longest waiting first.
QList<Escalation> readOpenEscalations(Context& context);

constexpr int daysOfClosedEscalations = 14;

struct EscalationQueue {
    QList<Escalation> open;   ///< The longest waiting first
    QList<Escalation> closed; ///< In the last daysOfClosedEscalations, the latest first
    Instant now;
};

EscalationQueue readEscalationQueue(Context& context);

} // namespace readerdesk::workflows
