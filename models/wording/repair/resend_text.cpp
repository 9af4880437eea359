#include "models/wording/repair/resend_text.h"

#include "models/core/text.h"
#include "models/domain/source/evidence.h"
#include "models/wording/repair/repair_text.h"
#include "models/wording/source/fields.h"
#include "models/wording/timeline/event_text.h"
#include "models/wording/times.h"

namespace readerdesk {
namespace {

QString resendRefusalText(const ResendItem& item, const Rules& rules, Zone zone) {
    const QString& id = item.event.subscriptionId;
    if (item.assessment.objection) {
        return holdText(*item.assessment.objection, {zone});
    }
    switch (*item.assessment.refusal) {
    case ResendRefusal::WrongMode: return Tr::tr("It belongs to Stripe's other mode, test or live, than our endpoint.");
    case ResendRefusal::TooOld:
        return Tr::tr("It is from %1, and Stripe resends only for 30 days. Reconcile the reader instead.")
            .arg(dayText(*item.event.created, zone));
    case ResendRefusal::NoSuchEvent:
        return Tr::tr("Stripe has no such event: it is over 30 days old, of another account or mode, or mistyped.");
    case ResendRefusal::WouldRemoveAccess:
        return Tr::tr("It holds an older state than Stripe has now, and the site would take access away on it. "
                      "Reconcile the reader instead.");
    case ResendRefusal::AlreadyEnded:
        return Tr::tr(
                   "%1 has ended at Stripe since, and the site would store it as running. Resend only the event that "
                   "ended it, or reconcile the reader.")
            .arg(id);
    case ResendRefusal::OutOfDate:
        return Tr::tr("It would leave the site with a state of %1 that Stripe no longer has. %2")
            .arg(id, rules.vocabulary.traits.lateEvent == LateEvent::Dropped
                         ? Tr::tr("Resend the later events too, or reconcile the reader.")
                         : Tr::tr("Resend only its newest event, or reconcile the reader."));
    case ResendRefusal::NeedsDecision:
        return Tr::tr("It would make a row for %1 that gives no access, and the site's rule may go by that row instead "
                      "of the one that is paid.")
            .arg(id);
    case ResendRefusal::WouldWriteAnotherRow:
        return Tr::tr("The site has no row for %1, and may write this update over another of the reader's rows. "
                      "Resend the event that created it, or reconcile the reader.")
            .arg(id);
    default: return Tr::tr("Stripe does not list %1 as this reader's, so its present state is not known.").arg(id);
    }
}

QString writeText(const Prediction& prediction, const Rules& rules, Zone zone) {
    if (!prediction.outboxType.isEmpty()) {
        return Tr::tr("The site should emit %1.").arg(prediction.outboxType);
    }
    const QString change = changeText(*prediction.write, rules.catalogue, zone);
    const QString effect = change.left(1).toLower() + change.mid(1);
    if (!prediction.sure) {
        return Tr::tr("It may do nothing. At most it should %1.").arg(effect);
    }
    return prediction.readsAfresh ? Tr::tr("It should read the subscription from Stripe afresh, and %1.").arg(effect)
                                  : Tr::tr("It should %1.").arg(effect);
}

QString historyText(const std::optional<WebhookRow>& row, const Vocabulary& vocabulary) {
    if (!row) {
        return hasFullLog(vocabulary) ? Tr::tr("The site has no row for it, and will run it.")
                                      : Tr::tr("The site will run it.");
    }
    return row->outcome == Outcome::Unprocessed
               ? Tr::tr("The site never finished it, and will run it again.")
               : Tr::tr("The site has it as %1, and will run it again.").arg(codeOf(row->outcome));
}

QString predictionText(const Prediction& prediction, const StripeEvent& event, const Rules& rules, Zone zone) {
    const StripeSubscription subscription = event.subscription().value_or(StripeSubscription{});
    const QString ignores = Tr::tr("The site should ignore it: %1.");
    using enum Handling;
    switch (prediction.handling) {
    case WritesRow:
    case WritesAnotherRow: break;
    case EmitsOnly:
        return prediction.outboxType.isEmpty()
                   ? Tr::tr("By itself it changes no access.")
                   : Tr::tr("The site should emit %1. A payment by itself changes no access.")
                         .arg(prediction.outboxType);
    case Fails: return Tr::tr("The site should fail on it: it cannot store the status “%1”.").arg(subscription.status);
    case UnhandledType: return ignores.arg(Tr::tr("it does nothing with %1").arg(event.type));
    case Restated: return ignores.arg(Tr::tr("the subscription's own events carry the same news"));
    case RowCanceled: return ignores.arg(Tr::tr("it already has the subscription as canceled"));
    case Stale:
        return ignores.arg(rules.vocabulary.traits.sameSecond == LateEvent::Dropped
                               ? Tr::tr("it has applied something newer, or of the same second")
                               : Tr::tr("it has applied something newer"));
    case UnknownCustomer: return ignores.arg(Tr::tr("it does not know the customer %1").arg(event.customerId));
    case NoRow: return ignores.arg(Tr::tr("it has no record of the subscription to update"));
    case RowExists: return ignores.arg(Tr::tr("a creation leaves alone the row that it has"));
    case UnknownPlan:
        return ignores.arg(Tr::tr("it has no plan for the price %1").arg(subscription.items.value(0).priceId));
    case NoChange: return ignores.arg(Tr::tr("nothing that it stores would change"));
    case PlanTaken: return ignores.arg(Tr::tr("the reader has another live subscription on this plan"));
    }
    return writeText(prediction, rules, zone);
}

} // namespace

QString resendSummary(const ResendItem& item, const Catalogue& catalogue, Zone zone) {
    return item.event.type.isEmpty() ? Tr::tr("Unknown event") : eventText(item.event, catalogue, zone);
}

QString assessmentText(const ResendItem& item, const Endpoint& endpoint, const Rules& rules, Zone zone) {
    const ResendItem::Assessment& assessment = item.assessment;
    if (assessment.refusal) {
        return resendRefusalText(item, rules, zone);
    }
    QStringList notes;
    if (assessment.loss != Loss::Nothing) {
        notes << (assessment.loss == Loss::AllAccess ? Tr::tr("This ends the reader's access, as Stripe has.")
                                                     : Tr::tr("This takes some access away, as Stripe has."));
    }
    if (!assessment.endpointSends) {
        notes << (endpoint.enabled
                      ? Tr::tr("Our endpoint is not subscribed to %1, so it may not be delivered.").arg(item.event.type)
                      : Tr::tr("Our endpoint is disabled at Stripe, so it may not be delivered. Enable it first."));
    }
    if (!assessment.prediction) {
        notes << Tr::tr("The site has it as %1, and does not run a finished row again: expect no change. Reconciling "
                        "the reader does not depend on the event.")
                     .arg(codeOf(item.row->outcome));
        return notes.join(' ');
    }
    notes << historyText(item.row, rules.vocabulary) << predictionText(*assessment.prediction, item.event, rules, zone);
    if (assessment.mayMail) {
        notes << Tr::tr("The site may mail the reader about this payment again.");
    }
    if (item.event.pendingWebhooks > 0 && item.event.created > rules.now - deliveryRetryPeriod) {
        notes << Tr::tr("Stripe may still be retrying it by itself. A resend does not stop that.");
    }
    return notes.join(' ');
}

QString arrivalText(ResendResult result, const Sighting& seen, const Vocabulary& vocabulary) {
    switch (result) {
    case ResendResult::Failed: return Tr::tr("It arrived, and the site failed on it: %1").arg(seen.row->reason);
    case ResendResult::Ignored:
        return Tr::tr("It arrived, and the site ignored it. %1").arg(ignoreReasonText(seen.row->reason, vocabulary));
    case ResendResult::Applied:
        if (vocabulary.hasOutbox) {
            return Tr::tr("It arrived, and the site emitted %1.").arg(seen.outboxType);
        }
        return seen.written ? Tr::tr("The site's tables now show its effect.")
                            : Tr::tr("It arrived, and the site handled it.");
    default:
        return vocabulary.hasOutbox ? Tr::tr("It arrived and the site marked it handled, yet emitted nothing.")
                                    : Tr::tr("It arrived and the site handled it. No change was expected of it.");
    }
}

QString noNewsText(ResendResult result, const ResendItem& item, const Sighting& seen, const Vocabulary& vocabulary) {
    if (seen.hasArrived(item)) {
        return Tr::tr("It arrived and the site marked it handled, yet its tables do not show the effect.");
    }
    if (seen.row && (hasFullLog(vocabulary) || !wouldRun(seen.row, vocabulary.traits))) {
        return seen.row->outcome == Outcome::Unprocessed
                   ? Tr::tr("Stripe accepted the request, and the site's row is unprocessed.")
                   : Tr::tr("Stripe accepted the request, and the site's row did not move.");
    }
    if (result == ResendResult::NotArrived) {
        return hasFullLog(vocabulary)
                   ? Tr::tr("Stripe accepted the request, and no row has appeared in the site. It may still come; if "
                            "not, check the pipeline's health.")
                   : Tr::tr("Stripe accepted the request and still reports the event as undelivered, and the site's "
                            "tables show no change. It may still come; if not, check the pipeline's health.");
    }
    return Tr::tr("Stripe accepted the request, and the site's tables show no change. Whether it arrived cannot be "
                  "seen here. %1")
        .arg(vocabulary.words.whereToLook)
        .trimmed();
}

} // namespace readerdesk
