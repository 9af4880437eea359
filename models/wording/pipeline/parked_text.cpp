#include "models/wording/pipeline/parked_text.h"

#include "models/wording/pipeline/sight_text.h"
#include "models/wording/pipeline/traced_event_text.h"
#include "models/wording/source/fields.h"

namespace readerdesk {
namespace {

QString resendStepText(bool failed, const Traits& traits) {
    if (!failed) {
        return Tr::tr("The site stored these and never finished them. Resend them, to run them again.");
    }
    return traits.onFailure == OnFailure::Retried
               ? Tr::tr("Fix the error. Stripe retries each for 3 days, and a resend runs it again at once.")
               : Tr::tr("Fix the error, then resend them, to run them again.");
}

QString reconcileStepText(Outcome outcome, const Traits& traits) {
    if (outcome == Outcome::Ignored) {
        return Tr::tr("Reconcile the readers.");
    }
    if (outcome == Outcome::Failed && !traits.rerunsFailed) {
        return Tr::tr("Fix the error, then reconcile the readers: the site does not run a failed row again.");
    }
    return Tr::tr("Reconcile the readers: some of these are too old to resend, or could overwrite something newer.");
}

QString reviewStepText(bool failed, const Vocabulary& site) {
    if (site.traits.log == EventLog::Unfinished) {
        return Tr::tr("These change no access, and a later attempt may have finished them. A resend could mail a "
                      "reader twice, so check first, then resolve them.");
    }
    if (!failed) {
        return Tr::tr("These change no access. Check whether anyone needs to know of them, then resolve them.");
    }
    return site.hasOutbox
               ? Tr::tr("These change no access. Fix the error, make up for what was not emitted, then resolve them.")
               : Tr::tr("These change no access. Fix the error, make up for what was not done, then resolve them.");
}

QString parkedStepText(const ParkedGroup& group, const Vocabulary& site) {
    const bool failed = group.outcome == Outcome::Failed;
    switch (group.nextStep) {
    case ParkedStep::Resend: return resendStepText(failed, site.traits);
    case ParkedStep::Reconcile: return reconcileStepText(group.outcome, site.traits);
    case ParkedStep::AddPlan: return Tr::tr("Add a plan for the price, then reconcile the readers.");
    case ParkedStep::LinkCustomer: return Tr::tr("Find the reader behind each Stripe customer, and link the two.");
    case ParkedStep::Decide:
        return Tr::tr("Stripe still has a subscription that the site lacks. Open each reader, and decide.");
    case ParkedStep::Review: return reviewStepText(failed, site);
    case ParkedStep::Resolve: return Tr::tr("All have been repaired or overtaken since. Resolve them.");
    case ParkedStep::None: break;
    }
    return Tr::tr("There is nothing to do.");
}

} // namespace

QString parkedSummary(const ParkedQueue& queue) {
    if (queue.site.traits.log == EventLog::None) {
        return Tr::tr("Parked events cannot be seen here. %1").arg(noRowsText(queue.site));
    }
    QStringList sentences = {queue.rows == 0 ? Tr::tr("Nothing is parked.")
                                             : Tr::tr("%1, for %2.")
                                                   .arg(Tr::tr("%Ln rows are parked", nullptr, queue.rows),
                                                        Tr::tr("%Ln causes", nullptr, queue.groups.size()))};
    if (queue.resolved > 0) {
        sentences.append(Tr::tr("%Ln rows have been resolved.", nullptr, queue.resolved));
    }
    if (queue.rows > 0 || queue.lockedOut > 0) {
        sentences.append(lockedOutText({.lockedOut = queue.lockedOut}));
    }
    return sentences.join(' ');
}

QString parkedAdviceText(const ParkedGroup& group, const Vocabulary& vocabulary) {
    const QString meaning = group.ignoreReason.isEmpty() ? QString() : ignoreReasonText(group.ignoreReason, vocabulary);
    // An unfinished row holds no error.
    const bool errorIsElsewhere = group.outcome == Outcome::Unprocessed && !group.harmless;
    return joinedSentences(
        {meaning, parkedStepText(group, vocabulary), errorIsElsewhere ? whereFailuresShowText(vocabulary) : QString()});
}

QString emissionText(const QString& emitted, const QString& due) {
    if (!emitted.isEmpty()) {
        return Tr::tr("The site emitted %1.").arg(emitted);
    }
    return due.isEmpty() ? Tr::tr("The site emitted nothing, and nothing was due.")
                         : Tr::tr("The site should have emitted %1, and the outbox has no such row.").arg(due);
}

} // namespace readerdesk
