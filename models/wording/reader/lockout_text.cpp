#include "models/wording/reader/lockout_text.h"

#include "models/core/text.h"
#include "models/domain/desk/decision.h"
#include "models/domain/reader/cause.h"
#include "models/wording/source/fields.h"
#include "models/wording/times.h"

namespace readerdesk {
namespace {

QString ourDoerText(const EntitlementChange& change) {
    if (change.reasonCode == QLatin1String(courtesyGiven)) {
        return Tr::tr("a courtesy from %1").arg(change.actor);
    }
    if (change.isOfLink()) {
        return Tr::tr("a link that %1 made to their Stripe customer").arg(change.actor);
    }
    return change.isOfRun() ? Tr::tr("Readerdesk's run over many readers")
                            : Tr::tr("a reconciliation by %1").arg(change.actor);
}

/// What the repair found at the time, which holds when the event is no longer at hand. Empty if it found nothing.
QString recordedCauseText(const EntitlementChange& mend) {
    switch (fromCode<Cause>(mend.cause).value_or(Cause::Drift)) {
    case Cause::EventMissing:
    case Cause::EventNotSent: return Tr::tr("Stripe's notice did not get through to the site.");
    case Cause::EventFailed: return Tr::tr("The site failed on Stripe's notice.");
    case Cause::EventUnprocessed:
    case Cause::EventIgnored:
    case Cause::EventNoEffect: return Tr::tr("The site received Stripe's notice, and did not apply it.");
    case Cause::OutOfOrder: return Tr::tr("The site applied Stripe's notices in the wrong order.");
    case Cause::ChangedOutsideBilling:
        return Tr::tr("The site's record had been changed, and not by Stripe's notices.");
    case Cause::UnknownPlan: return Tr::tr("The site had no plan for their price.");
    default: return mend.isOfLink() ? Tr::tr("The site did not know the Stripe customer that they pay under.") : "";
    }
}

QString lockoutReason(const PastLockout& lockout, const Voice& voice) {
    if (lockout.ending) {
        const EntitlementChange& change = *lockout.ending->change;
        const QString status = statusText(change.after["status"].toString());
        return change.isOurs() ? Tr::tr("Their access was ended by %1, as %2.").arg(ourDoerText(change), status)
                               : Tr::tr("Their subscription was %1.").arg(status);
    }
    if (!lockout.event) {
        const QString recorded = lockout.resentBy.isEmpty() ? recordedCauseText(*lockout.mend.change)
                                                            : Tr::tr("The site had not applied Stripe's notice.");
        return recorded.isEmpty() ? Tr::tr("No record says why.") : recorded;
    }
    const QString notice = voice.withId(Tr::tr("Stripe's notice"), lockout.event->eventId);
    switch (lockout.event->status) {
    case EntryStatus::Undelivered: return Tr::tr("%1 could not be delivered.").arg(notice);
    case EntryStatus::NeverArrived: return Tr::tr("%1 never reached the site.").arg(notice);
    case EntryStatus::Failed: return Tr::tr("The site failed on %1.").arg(notice);
    default: break;
    }
    if (!lockout.resentBy.isEmpty()) {
        return Tr::tr("The site had not applied %1.").arg(notice);
    }
    return lockout.event->late ? Tr::tr("%1 reached the site late.").arg(notice)
                               : Tr::tr("The site received %1, and did not apply it.").arg(notice);
}

QString lockoutMend(const PastLockout& lockout) {
    const EntitlementChange& change = *lockout.mend.change;
    if (change.isOurs()) {
        return Tr::tr("Access came back through %1.").arg(ourDoerText(change));
    }
    if (!lockout.resentBy.isEmpty()) {
        return Tr::tr("Access came back when %1 had Stripe resend its notice.").arg(lockout.resentBy);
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

QString restoringText(const TimelineEntry& mend, const Voice& voice) {
    const EntitlementChange& change = *mend.change;
    return distinct({Tr::tr("They were without access until %1, and no record says since when.")
                         .arg(zonedMomentText(mend.at, voice.zone)),
                     recordedCauseText(change),
                     change.isOurs() ? Tr::tr("Access came back through %1.").arg(ourDoerText(change))
                                     : Tr::tr("Access came back when Stripe resent its notice.")})
        .join(' ');
}

QString endingByUsText(const TimelineEntry& ending, const Voice& voice) {
    const QString at = zonedMomentText(ending.at, voice.zone);
    return ending.change->reasonCode == linkWithdrawn
               ? Tr::tr("Their access ended on %1, when %2 unlinked the Stripe customer.").arg(at, ending.change->actor)
               : Tr::tr("Their access was ended on %1 by %2, to match Stripe.").arg(at, ourDoerText(*ending.change));
}

} // namespace readerdesk
