#include "models/workflows/desk/escalation_queue.h"

#include "models/store/ledger/desk_log.h"
#include "models/store/source/common_reads.h"
#include "models/workflows/session/guards.h"

namespace readerdesk::workflows {
namespace {

/// A Stripe customer may have become a reader's since.
QList<Escalation> escalationsWithReaders(Context& context, MaybeInstant closedSince) {
    requireLedger(context);
    QList<Escalation> escalations = store::readEscalations(context.store(), closedSince);
    QList<OwnerClues> clues;
    for (const Escalation& each : std::as_const(escalations)) {
        clues.append({.namedReaderId = each.asked.readerId, .customerId = each.asked.subject});
    }
    const Owners owners = store::readOwners(context.store(), context.installation(), clues);
    for (qsizetype index = 0; index < escalations.size(); ++index) {
        if (const Reader* reader = owners.ownerOf(clues[index])) {
            escalations[index].reader = *reader;
        }
    }
    return escalations;
}

} // namespace

QList<Escalation> readOpenEscalations(Context& context) {
    return escalationsWithReaders(context, std::nullopt);
}

EscalationQueue readEscalationQueue(Context& context) {
    EscalationQueue queue{.now = context.now()};
    for (const Escalation& each :
         escalationsWithReaders(context, queue.now - std::chrono::days(daysOfClosedEscalations))) {
        (each.closing ? queue.closed : queue.open).append(each);
    }
    std::sort(queue.closed.begin(), queue.closed.end(),
              [](const Escalation& left, const Escalation& right) { return left.closing->at > right.closing->at; });
    return queue;
}

} // namespace readerdesk::workflows
