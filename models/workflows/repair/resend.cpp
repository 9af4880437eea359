#include "models/workflows/repair/resend.h"

#include "models/core/parallel.h"
#include "models/core/text.h"
#include "models/domain/repair/delivery.h"
#include "models/store/source/common_reads.h"
#include "models/workflows/repair/resend_batch.h"
#include "models/workflows/repair/resend_guard.h"

namespace readerdesk::workflows {

ResendPlan previewResend(Context& context, const QStringList& eventIds) {
    QStringList ids = eventIds;
    ids.removeDuplicates();
    if (ids.size() > maxResendBatch) {
        throw wrongUsage(
            Tr::tr("One batch takes at most %1 events, and this has %2.").arg(maxResendBatch).arg(ids.size()));
    }
    ResendPlan plan{.endpoint = requireOurAccount(context),
                    .rules = context.rules(),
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
    readResendSubjects(context, plan.items);
    plan.storedEventIds = findStoredEventIds(context, plan.items);
    guardResends(context, plan.items, plan);
    return plan;
}

QList<ResendOutcome> resend(Context& context, const ResendPlan& plan, const Approval& approval,
                            std::chrono::seconds wait) {
    requireApproval(context, approval, Role::Engineer);
    requireOurMode(context);
    ResendPlan fresh = plan;
    readResendSubjects(context, fresh.items);
    return ResendBatch(context, fresh, approval.reason, wait).run();
}

} // namespace readerdesk::workflows
