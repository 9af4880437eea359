#include "models/wording/pipeline/parked_text.h"

#include "models/wording/pipeline/traced_event_text.h"
#include "models/wording/source/fields.h"

namespace readerdesk {
namespace {

QString parkedStepText(const ParkedGroup& group) {
    const bool failed = group.outcome == Outcome::Failed;
    switch (group.nextStep) {
    case ParkedStep::Resend:
        return Tr::tr("The site stored these and never finished them. Resend them, to run them again.");
    case ParkedStep::Reconcile:
        return failed ? Tr::tr("Fix the error, then reconcile the readers: the site does not run a failed row again.")
                      : Tr::tr("Reconcile the readers.");
    case ParkedStep::AddPlan: return Tr::tr("Add a plan for the price, then reconcile the readers.");
    case ParkedStep::LinkCustomer: return Tr::tr("Find the reader behind each Stripe customer, and link the two.");
    case ParkedStep::Decide:
        return Tr::tr("Stripe still has a subscription that the site lacks. Open each reader, and decide.");
    case ParkedStep::Review:
        return failed
                   ? Tr::tr(
                         "These change no access. Fix the error, make up for what was not emitted, then resolve them.")
                   : Tr::tr("These change no access. Check whether anyone needs to know of them, then resolve them.");
    case ParkedStep::Resolve: return Tr::tr("All have been repaired or overtaken since. Resolve them.");
    case ParkedStep::None: break;
    }
    return Tr::tr("There is nothing to do.");
}

} // namespace

QString parkedSummary(const ParkedQueue& queue) {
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
    return (meaning + ' ' + parkedStepText(group)).trimmed();
}

QString emissionText(const QString& emitted, const QString& due) {
    if (!emitted.isEmpty()) {
        return Tr::tr("The site emitted %1.").arg(emitted);
    }
    return due.isEmpty() ? Tr::tr("The site emitted nothing, and nothing was due.")
                         : Tr::tr("The site should have emitted %1, and the outbox has no such row.").arg(due);
}

} // namespace readerdesk
