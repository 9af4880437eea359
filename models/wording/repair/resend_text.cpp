#include "models/wording/repair/resend_text.h"

#include "models/core/text.h"
#include "models/wording/repair/repair_text.h"
#include "models/wording/source/fields.h"
#include "models/wording/timeline/event_text.h"
#include "models/wording/times.h"

namespace readerdesk {
namespace {

QString resendRefusalText(const ResendItem& item, Zone zone) {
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
        return Tr::tr("It would leave the site with a state of %1 that Stripe no longer has. Resend the later events "
                      "too, or reconcile the reader.")
            .arg(id);
    default: return Tr::tr("Stripe does not list %1 as this reader's, so its present state is not known.").arg(id);
    }
}

QString predictionText(const Prediction& prediction, const StripeEvent& event) {
    const StripeSubscription subscription = event.subscription().value_or(StripeSubscription{});
    const QString ignores = Tr::tr("The site should ignore it: %1.");
    using enum Handling;
    switch (prediction.handling) {
    case WritesRow: break;
    case EmitsOnly:
        return Tr::tr("The site should emit %1. A payment by itself changes no access.").arg(prediction.outboxType);
    case Fails: return Tr::tr("The site should fail on it: it cannot store the status “%1”.").arg(subscription.status);
    case UnhandledType: return ignores.arg(Tr::tr("it does nothing with %1").arg(event.type));
    case Restated: return ignores.arg(Tr::tr("the subscription's own events carry the same news"));
    case RowCanceled: return ignores.arg(Tr::tr("it already has the subscription as canceled"));
    case Stale: return ignores.arg(Tr::tr("it has applied something newer"));
    case UnknownCustomer: return ignores.arg(Tr::tr("it does not know the customer %1").arg(subscription.customerId));
    case NoRow: return ignores.arg(Tr::tr("it has no record of the subscription to update"));
    case UnknownPlan:
        return ignores.arg(Tr::tr("it has no plan for the price %1").arg(subscription.items.value(0).priceId));
    case NoChange: return ignores.arg(Tr::tr("nothing that it stores would change"));
    case PlanTaken: return ignores.arg(Tr::tr("the reader has another live subscription on this plan"));
    }
    return Tr::tr("The site should emit %1.").arg(prediction.outboxType);
}

} // namespace

QString resendSummary(const ResendItem& item, const Catalogue& catalogue, Zone zone) {
    return item.event.type.isEmpty() ? Tr::tr("Unknown event") : eventText(item.event, catalogue, zone);
}

QString assessmentText(const ResendItem& item, const Endpoint& endpoint, const Rules& rules, Zone zone) {
    const ResendItem::Assessment& assessment = item.assessment;
    if (assessment.refusal) {
        return resendRefusalText(item, zone);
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
    notes << (item.row ? Tr::tr("The site never finished it, and will run it again.")
                       : Tr::tr("The site has no row for it, and will run it."))
          << predictionText(*assessment.prediction, item.event);
    if (item.event.pendingWebhooks > 0 && item.event.created > rules.now - deliveryRetryPeriod) {
        notes << Tr::tr("Stripe may still be retrying it by itself. A resend does not stop that.");
    }
    return notes.join(' ');
}

QString arrivalText(ResendResult result, const WebhookRow& row, const QString& outboxType,
                    const Vocabulary& vocabulary) {
    switch (result) {
    case ResendResult::Failed: return Tr::tr("It arrived, and the site failed on it: %1").arg(row.reason);
    case ResendResult::Ignored:
        return Tr::tr("It arrived, and the site ignored it. %1").arg(ignoreReasonText(row.reason, vocabulary));
    case ResendResult::Applied: return Tr::tr("It arrived, and the site emitted %1.").arg(outboxType);
    default: return Tr::tr("It arrived and the site marked it handled, yet emitted nothing.");
    }
}

QString noNewsText(const ResendItem& item, bool hasRow) {
    if (!hasRow) {
        return Tr::tr("Stripe accepted the request, and no row has appeared in the site. It may still come; if not, "
                      "check the pipeline's health.");
    }
    return item.arrivalShows() ? Tr::tr("Stripe accepted the request, and the site's row is unprocessed.")
                               : Tr::tr("Stripe accepted the request, and the site's row did not move.");
}

} // namespace readerdesk
