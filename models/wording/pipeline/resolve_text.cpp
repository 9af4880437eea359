#include "models/wording/pipeline/resolve_text.h"

#include "models/wording/phrases.h"
#include "models/wording/pipeline/traced_event_text.h"

namespace readerdesk {
namespace {

QString firstFewText(const QList<TracedEvent>& events, const std::function<QString(const TracedEvent&)>& name) {
    constexpr qsizetype few = 5;
    QStringList names;
    std::ranges::transform(events.mid(0, few), std::back_inserter(names), name);
    return events.size() > few ? Tr::tr("%1 and %2 more").arg(names.join(", "), numberText(events.size() - few))
                               : names.join(", ");
}

/// Nothing for none.
QString sentenceOnCount(qint64 count, const QString& sentence) {
    return count > 0 ? sentence : QString();
}

qint64 countWith(const ResolvePlan& plan, ResolveResult result) {
    return std::ranges::count(plan, result, &ResolveItem::result);
}

QString resolveHeadline(const ResolvePlan& plan) {
    if (const qint64 planned = countWith(plan, ResolveResult::Preview); planned > 0) {
        return Tr::tr("Resolving takes %Ln events off the queue, with your note. It changes nobody's access.", nullptr,
                      planned);
    }
    const qint64 recorded = countWith(plan, ResolveResult::Recorded);
    return recorded > 0 ? Tr::tr("Resolved %Ln events.", nullptr, recorded) : Tr::tr("There is nothing to resolve.");
}

QString unheardText(const ResolvePlan& plan) {
    const qint64 unheard = std::ranges::count_if(plan, [](const ResolveItem& item) {
        return item.traced.unheard && (item.result == ResolveResult::Preview || item.result == ResolveResult::Recorded);
    });
    if (unheard == 0) {
        return {};
    }
    return Tr::tr("The outbox never heard of %Ln that we repaired.", nullptr, unheard) + ' ' +
           (plan.first().rowOnly ? Tr::tr("That stays open under Not emitted in the audit.")
                                 : Tr::tr("Resolving closes that under Not emitted in the audit too."));
}

} // namespace

QString resolveText(const ResolvePlan& plan, qint64 further) {
    const QList<TracedEvent> lockedOut = lockedOutIn(plan);
    const QList<TracedEvent> unknown = eventsWith(plan, ResolveResult::Unknown);
    const qint64 leftOut = countWith(plan, ResolveResult::LeftOut);
    const qint64 already = countWith(plan, ResolveResult::AlreadyResolved);
    const qint64 changed = countWith(plan, ResolveResult::ChangedMeanwhile);
    return distinct(
               {resolveHeadline(plan),
                sentenceOnCount(lockedOut.size(),
                                Tr::tr("%Ln readers are locked out still:", nullptr, lockedOut.size()) + ' ' +
                                    firstFewText(lockedOut, personText) + '.'),
                sentenceOnCount(leftOut, Tr::tr("%Ln events of theirs are left out.", nullptr, leftOut)),
                unheardText(plan), sentenceOnCount(already, Tr::tr("%Ln were resolved already.", nullptr, already)),
                sentenceOnCount(changed, Tr::tr("%Ln changed after the preview, and stay open.", nullptr, changed)),
                sentenceOnCount(further, Tr::tr("%Ln more are repaired: do this again for them.", nullptr, further)),
                sentenceOnCount(unknown.size(), unknownEventsText(unknown))})
        .join(' ');
}

QString reopenText(const ResolvePlan& plan) {
    const qint64 planned = countWith(plan, ResolveResult::Preview);
    const qint64 recorded = countWith(plan, ResolveResult::Recorded);
    const qint64 open = countWith(plan, ResolveResult::NotResolved);
    return distinct({sentenceOnCount(planned, Tr::tr("Reopening puts %Ln events back in the queue.", nullptr, planned)),
                     sentenceOnCount(recorded, Tr::tr("Reopened %Ln events.", nullptr, recorded)),
                     sentenceOnCount(open, Tr::tr("%Ln events are not resolved, so there is nothing to take back.",
                                                  nullptr, open))})
        .join(' ');
}

QString unknownEventsText(const QList<TracedEvent>& events) {
    return Tr::tr("Found neither in the site nor at Stripe: %1. Check each id. For an event that Stripe no longer has, "
                  "or while Stripe cannot be asked, add --unknown.")
        .arg(firstFewText(events, [](const TracedEvent& traced) { return traced.event.id; }));
}

} // namespace readerdesk
