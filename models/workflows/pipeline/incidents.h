#pragma once

#include "models/domain/pipeline/incident.h"
#include "models/workflows/session/context.h"

// These read the database alone, and never Stripe.
namespace readerdesk::workflows {

constexpr TimeRange allTime{Instant::min(), Instant::max()};

/// The incidents that reach into `range`, as they stand now, oldest first: those that are remembered, and those that an
/// audit has just `seen`, of which only the range and the events, known ones too, are used.
QList<Incident> gatherIncidents(Context& context, const TimeRange& range, const QList<Incident>& seen = {});

struct IncidentHistory {
    QList<Incident> incidents;
    QList<TimeRange> audited;             ///< The times from which an incident would be remembered
    std::optional<Failure> memoryProblem; ///< Why this login sees no remembered ones
};

IncidentHistory readIncidentHistory(Context& context, const TimeRange& range, const QList<Incident>& seen = {});

} // namespace readerdesk::workflows
