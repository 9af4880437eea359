#include "models/wording/reader/lockout_text.h"

#include "models/core/text.h"
#include "models/wording/source/fields.h"
#include "models/wording/times.h"

namespace readerdesk {
namespace {

QString ourDoerText(const EntitlementChange& change) {
    return change.isOfRun() ? Tr::tr("Readerdesk's run over many readers")
                            : Tr::tr("a reconciliation by %1").arg(change.actor);
}

QString lockoutReason(const PastLockout& lockout, const Voice& voice) {
    if (lockout.ending) {
        const EntitlementChange& change = *lockout.ending->change;
        const QString status = statusText(change.after["status"].toString());
        return change.isOurs() ? Tr::tr("Their access was ended by %1, as %2.").arg(ourDoerText(change), status)
                               : Tr::tr("Their subscription was %1.").arg(status);
    }
    if (!lockout.event) {
        return Tr::tr("No record says why.");
    }
    const QString notice = voice.withId(Tr::tr("Stripe's notice"), lockout.event->eventId);
    switch (lockout.event->status) {
    case EntryStatus::Undelivered: return Tr::tr("%1 could not be delivered.").arg(notice);
    case EntryStatus::NeverArrived: return Tr::tr("%1 never reached the site.").arg(notice);
    case EntryStatus::Failed: return Tr::tr("The site failed on %1.").arg(notice);
    default: break;
    }
    return lockout.event->late ? Tr::tr("%1 reached the site late.").arg(notice)
                               : Tr::tr("The site received %1, and did not apply it.").arg(notice);
}

QString lockoutMend(const PastLockout& lockout) {
    const EntitlementChange& change = *lockout.mend.change;
    if (change.isOurs()) {
        return Tr::tr("Access came back through %1.").arg(ourDoerText(change));
    }
    if (lockout.event && lockout.event->eventId == lockout.mend.eventId) {
        return Tr::tr("Access came back when it arrived.");
    }
    if (!lockout.ending) {
        return Tr::tr("Access came back with a later notice.");
    }
    return change.before ? Tr::tr("Access came back once it was in good standing again.")
                         : Tr::tr("Access came back with a new subscription.");
}

} // namespace

QString pastLockoutText(const PastLockout& lockout, const Voice& voice) {
    QStringList sentences = {Tr::tr("They were without access for %1, from %2.")
                                 .arg(durationText(lockout.range.length()), rangeText(lockout.range, voice.zone)),
                             lockoutReason(lockout, voice), lockoutMend(lockout)};
    if (lockout.incident) {
        sentences << Tr::tr("That was part of a known outage, %1.").arg(rangeText(*lockout.incident, voice.zone));
    }
    if (lockout.earlier > 0) {
        sentences << Tr::tr("The timeline shows %Ln earlier lockouts.", nullptr, lockout.earlier);
    }
    return sentences.join(' ');
}

QString endingByUsText(const TimelineEntry& ending, const Voice& voice) {
    const QString at = zonedMomentText(ending.at, voice.zone);
    return ending.change->reasonCode == linkWithdrawn
               ? Tr::tr("Their access ended on %1, when %2 unlinked the Stripe customer.").arg(at, ending.change->actor)
               : Tr::tr("Their access was ended on %1 by %2, to match Stripe.").arg(at, ourDoerText(*ending.change));
}

} // namespace readerdesk
