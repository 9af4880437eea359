#include "models/domain/pipeline/resolve.h"

namespace readerdesk {
namespace {

bool isResolvedEnough(const TracedEvent& traced, bool rowOnly) {
    return traced.resolution && (rowOnly || !traced.resolution->rowOnly || !traced.unheard);
}

} // namespace

ResolvePlan planResolve(const QList<TracedEvent>& events, const ResolveChoice& choice) {
    ResolvePlan plan;
    for (const TracedEvent& traced : events) {
        ResolveResult& result = plan.emplaceBack(ResolveItem{.traced = traced, .rowOnly = choice.rowsOnly}).result;
        if (isResolvedEnough(traced, choice.rowsOnly)) {
            result = ResolveResult::AlreadyResolved;
        } else if (!traced.receipt && traced.event.type.isEmpty() && !choice.unknownToo) {
            result = ResolveResult::Unknown;
        } else if (traced.isLockedOut() && !choice.despiteLockout.contains(traced.event.id)) {
            result = ResolveResult::LeftOut;
        }
    }
    return plan;
}

ResolvePlan planReopen(const QList<TracedEvent>& events) {
    ResolvePlan plan;
    for (const TracedEvent& traced : events) {
        plan.append({traced, traced.resolution ? ResolveResult::Preview : ResolveResult::NotResolved});
    }
    return plan;
}

ResolveResult confirmResolve(const ResolveItem& previewed, const TracedEvent& now) {
    if (isResolvedEnough(now, previewed.rowOnly)) {
        return ResolveResult::AlreadyResolved;
    }
    const bool changed =
        now.receipt != previewed.traced.receipt || (now.isLockedOut() && !previewed.traced.isLockedOut());
    return changed ? ResolveResult::ChangedMeanwhile : ResolveResult::Recorded;
}

QList<TracedEvent> eventsWith(const ResolvePlan& plan, ResolveResult result) {
    QList<TracedEvent> events;
    for (const ResolveItem& item : plan) {
        if (item.result == result) {
            events.append(item.traced);
        }
    }
    return events;
}

QList<TracedEvent> lockedOutIn(const ResolvePlan& plan) {
    QList<TracedEvent> people;
    QSet<QString> seen;
    for (const ResolveItem& item : plan) {
        if (item.traced.isLockedOut() && !seen.contains(item.traced.person())) {
            seen.insert(item.traced.person());
            people.append(item.traced);
        }
    }
    return people;
}

} // namespace readerdesk
