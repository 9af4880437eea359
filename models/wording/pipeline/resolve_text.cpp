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
        return counted(planned,
                       Tr::tr("Resolving takes %1 event off the queue, with your note. It changes nobody's access."),
                       Tr::tr("Resolving takes %1 events off the queue, with your note. It changes nobody's access."));
    }
    const qint64 recorded = countWith(plan, ResolveResult::Recorded);
    return recorded > 0 ? counted(recorded, Tr::tr("Resolved %1 event."), Tr::tr("Resolved %1 events."))
                        : Tr::tr("There is nothing to resolve.");
}

} // namespace

QString resolveText(const ResolvePlan& plan, qint64 further) {
    const QList<TracedEvent> lockedOut = lockedOutIn(plan);
    const QList<TracedEvent> unknown = eventsWith(plan, ResolveResult::Unknown);
    const qint64 leftOut = countWith(plan, ResolveResult::LeftOut);
    const qint64 already = countWith(plan, ResolveResult::AlreadyResolved);
    const qint64 changed = countWith(plan, ResolveResult::ChangedMeanwhile);
    const qint64 unheard = std::ranges::count_if(plan, [](const ResolveItem& item) {
        return item.result == ResolveResult::Preview && item.traced.mend == Mend::Repair;
    });
    return distinct(
               {resolveHeadline(plan),
                sentenceOnCount(lockedOut.size(), counted(lockedOut.size(), Tr::tr("%1 reader is locked out still:"),
                                                          Tr::tr("%1 readers are locked out still:")) +
                                                      ' ' + firstFewText(lockedOut, personText) + '.'),
                sentenceOnCount(leftOut, counted(leftOut, Tr::tr("%1 event of theirs is left out."),
                                                 Tr::tr("%1 events of theirs are left out."))),
                sentenceOnCount(unheard, counted(unheard, Tr::tr("The outbox never heard of %1 that we repaired."),
                                                 Tr::tr("The outbox never heard of %1 that we repaired."))),
                sentenceOnCount(
                    already, counted(already, Tr::tr("%1 was resolved already."), Tr::tr("%1 were resolved already."))),
                sentenceOnCount(changed, counted(changed, Tr::tr("%1 changed after the preview, and stays open."),
                                                 Tr::tr("%1 changed after the preview, and stay open."))),
                sentenceOnCount(further, counted(further, Tr::tr("%1 more is repaired: do this again for it."),
                                                 Tr::tr("%1 more are repaired: do this again for them."))),
                sentenceOnCount(unknown.size(), unknownEventsText(unknown))})
        .join(' ');
}

QString reopenText(const ResolvePlan& plan) {
    const qint64 planned = countWith(plan, ResolveResult::Preview);
    const qint64 recorded = countWith(plan, ResolveResult::Recorded);
    const qint64 open = countWith(plan, ResolveResult::NotResolved);
    return distinct({sentenceOnCount(planned, counted(planned, Tr::tr("Reopening puts %1 event back in the queue."),
                                                      Tr::tr("Reopening puts %1 events back in the queue."))),
                     sentenceOnCount(recorded,
                                     counted(recorded, Tr::tr("Reopened %1 event."), Tr::tr("Reopened %1 events."))),
                     sentenceOnCount(
                         open, counted(open, Tr::tr("%1 event is not resolved, so there is nothing to take back."),
                                       Tr::tr("%1 events are not resolved, so there is nothing to take back.")))})
        .join(' ');
}

QString unknownEventsText(const QList<TracedEvent>& events) {
    return Tr::tr("Found neither in billing nor at Stripe: %1. Check each id. For an event that Stripe no longer has, "
                  "or while Stripe cannot be asked, add --unknown.")
        .arg(firstFewText(events, [](const TracedEvent& traced) { return traced.event.id; }));
}

} // namespace readerdesk
