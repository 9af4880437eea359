#pragma once

#include "models/domain/pipeline/traced_event.h"

// What a resolve, or taking one back, does to each event.
namespace readerdesk {

enum class ResolveResult { Preview, Recorded, AlreadyResolved, NotResolved, LeftOut, Unknown, ChangedMeanwhile };

constexpr Name nameOf(ResolveResult value) {
    using enum ResolveResult;
    switch (value) {
    case Preview: return {"preview", "To be recorded"};
    case Recorded: return {"recorded", "Recorded"};
    case AlreadyResolved: return {"already_resolved", "Already resolved"};
    case NotResolved: return {"not_resolved", "Not resolved"};
    case LeftOut: return {"left_out", "Left out"};
    case Unknown: return {"unknown", "Not found"};
    case ChangedMeanwhile: return {"changed_meanwhile", "Changed meanwhile"};
    }
    return {};
}

struct ResolveItem {
    TracedEvent traced;
    ResolveResult result = ResolveResult::Preview;
    bool rowOnly = false; ///< As a Resolution's
};
using ResolvePlan = QList<ResolveItem>;

struct ResolveChoice {
    QSet<QString> despiteLockout; ///< The events to resolve although their reader is locked out
    bool unknownToo = false;      ///< Also an id that neither side knows
    bool rowsOnly = false;        ///< Nobody chose the events one by one, so what the outbox never heard stays open
};

ResolvePlan planResolve(const QList<TracedEvent>& events, const ResolveChoice& choice);
ResolvePlan planReopen(const QList<TracedEvent>& events);

/// What comes of a previewed resolve, given the event as it is now. A note must not cover what its author has not seen.
ResolveResult confirmResolve(const ResolveItem& previewed, const TracedEvent& now);

QList<TracedEvent> eventsWith(const ResolvePlan& plan, ResolveResult result);

/// One event for each person who is locked out.
QList<TracedEvent> lockedOutIn(const ResolvePlan& plan);

} // namespace readerdesk
