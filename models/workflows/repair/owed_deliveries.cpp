#include "models/workflows/repair/owed_deliveries.h"

#include "models/domain/reader/event_search.h"
#include "models/domain/repair/fallback.h"
#include "models/stripe/trouble.h"

namespace readerdesk::workflows {

void OwedDeliveries::refresh(Context& context) {
    const Instant now = context.now();
    if (!lateEventsUndoRepairs(context.vocabulary().traits) || m_readAt > now - 1min) {
        return;
    }
    *this = {};
    m_readAt = now;
    int pages = 5;
    const stripe::EventFilter owed{now - deliveryRetryPeriod, {}, subscriptionEventTypes(), true};
    stripe::troubleOf([&] {
        m_complete = context.stripe().forEachPage("/v1/events", owed.form(), [&](const stripe::Page& page) {
            for (const QJsonObject& json : page.objects) {
                const StripeEvent event = StripeEvent::fromJson(json);
                for (const QString& id : {event.subscriptionId, event.customerId}) {
                    m_newest[id] = std::max(m_newest.value(id), event.created.value_or(now));
                }
            }
            return --pages > 0;
        });
    });
    m_newest.remove({});
}

void OwedDeliveries::mark(Comparison& decided) const {
    for (Change& change : decided.changes) {
        // On some sites one subscription's event is written to another's row.
        const Instant newest =
            std::max(m_newest.value(change.subscriptionId), m_newest.value(referencedId(change.object["customer"])));
        if (m_readAt && (!m_complete || newest > Instant())) {
            change.openUntil = (m_complete ? newest : *m_readAt) + deliveryRetryPeriod;
        }
    }
}

} // namespace readerdesk::workflows
