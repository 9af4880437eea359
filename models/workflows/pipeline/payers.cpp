#include "models/workflows/pipeline/payers.h"

#include "models/store/source/pipeline_reads.h"
#include "models/stripe/trouble.h"

namespace readerdesk::workflows {
namespace {

bool lacksPayer(const EventDigest& event) {
    static const QStringList families = {"charge.dispute.", "charge.refund.", "refund.", "radar.early_fraud_warning.",
                                         "review."};
    return event.clues.customerId.isEmpty() &&
           std::ranges::any_of(families, [&](const QString& family) { return event.type.startsWith(family); });
}

QString payerAtStripe(const Context& context, const QString& eventId) {
    const std::optional<StripeEvent> event = context.stripe().event(eventId);
    const QString chargeId = event ? event->object()["charge"].toString() : QString();
    const auto charge = chargeId.isEmpty() ? std::nullopt : context.stripe().retrieve("charges", chargeId);
    return charge ? charge->body["customer"].toString() : QString();
}

} // namespace

void findPayers(Context& context, std::span<TracedEvent> events) {
    QStringList eventIds;
    for (const TracedEvent& traced : events) {
        if (traced.receipt && lacksPayer(traced.event)) {
            eventIds.append(traced.event.id);
        }
    }
    if (eventIds.isEmpty()) {
        return;
    }
    const QHash<QString, QString> payers = store::readPayers(context.store(), eventIds);
    for (TracedEvent& traced : events) {
        traced.event.clues.customerId = payers.value(traced.event.id, traced.event.clues.customerId);
    }
}

void askStripeForPayers(Context& context, std::span<TracedEvent> events) {
    int left = 20; // Each costs two of Stripe's rationed reads
    stripe::troubleOf([&] {
        for (TracedEvent& traced : events) {
            if (lacksPayer(traced.event) && left-- > 0) {
                traced.event.clues.customerId = payerAtStripe(context, traced.event.id);
            }
        }
    });
}

} // namespace readerdesk::workflows
