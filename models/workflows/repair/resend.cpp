#include "models/workflows/repair/resend.h"

#include "models/core/parallel.h"
#include "models/domain/reader/diagnosis.h"
#include "models/domain/repair/delivery.h"
#include "models/store/source/common_reads.h"
#include "models/workflows/repair/resend_batch.h"

namespace readerdesk::workflows {
namespace {

/// Billing's side is read anew, so this also brings an older plan up to date.
void assessAgainstBilling(Context& context, ResendPlan& plan) {
    QStringList eventIds;
    QList<OwnerClues> clues;
    for (const ResendItem& item : std::as_const(plan.items)) {
        eventIds.append(item.event.id);
        clues.append(cluesOf(item.event, context.vocabulary()));
    }
    const QHash<QString, store::Delivery> deliveries = store::readDeliveries(context.store(), eventIds);
    const Owners owners = store::readOwners(context.store(), context.installation(), clues);
    for (ResendItem& item : plan.items) {
        const Reader* reader = owners.ownerOf(cluesOf(item.event, context.vocabulary()));
        const auto delivery = deliveries.find(item.event.id);
        item = {.event = item.event,
                .atStripe = item.atStripe,
                .row = delivery != deliveries.end() ? std::optional(delivery->row) : std::nullopt,
                .reader = reader ? std::optional(*reader) : std::nullopt,
                .billingKnowsReader = reader && billingTiesToReader(item.event, *reader, context.vocabulary())};
    }
    assessResends(plan.items,
                  {context.rules(), plan.endpoint, store::readSubscriptions(context.store(), owners.readers.keys())},
                  [&](const QString& id) { return context.stripe().subscription(id); });
}

} // namespace

ResendPlan previewResend(Context& context, const QStringList& eventIds) {
    QStringList ids = eventIds;
    ids.removeDuplicates();
    if (ids.size() > maxResendBatch) {
        throw wrongUsage(
            Tr::tr("One batch takes at most %1 events, and this has %2.").arg(maxResendBatch).arg(ids.size()));
    }
    ResendPlan plan{.endpoint = requireOurAccount(context),
                    .blocked = whyCannotAct(context.installation(), Role::Engineer)};
    const QHash<QString, store::Delivery> stored = store::readDeliveries(context.store(), ids);
    const Instant now = context.now();
    std::mutex reporting;
    qint64 done = 0;
    plan.items = mapInParallel(ids, context.stop(), [&](const QString& id) {
        ResendItem item{.event = stored.value(id).row.event};
        item.event.id = id;
        if (!item.event.created || canStillBeResent(item.event, now)) {
            const std::optional<StripeEvent> event = context.stripe().event(id);
            item.atStripe = event.has_value();
            item.event = event.value_or(item.event);
        }
        const std::scoped_lock lock(reporting);
        context.report({Tr::tr("Reading the events at Stripe"), ++done, ids.size()});
        return item;
    });
    assessAgainstBilling(context, plan);
    return plan;
}

QList<ResendOutcome> resend(Context& context, const ResendPlan& plan, const Approval& approval,
                            std::chrono::seconds wait) {
    requireApproval(context, approval, Role::Engineer);
    requireOurMode(context);
    ResendPlan fresh = plan;
    assessAgainstBilling(context, fresh);
    // What the preview refused was not approved, whatever has happened since.
    for (const ResendItem& previewed : plan.items) {
        if (previewed.prospect == ResendItem::Prospect::Refused) {
            *std::ranges::find(fresh.items, previewed.event.id, [](const ResendItem& item) { return item.event.id; }) =
                previewed;
        }
    }
    return ResendBatch(context, fresh, approval.reason, wait).run();
}

} // namespace readerdesk::workflows
