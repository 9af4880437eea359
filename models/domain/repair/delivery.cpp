#include "models/domain/repair/delivery.h"

#include "models/core/text.h"

namespace readerdesk {
namespace {

Prediction willIgnore(const QString& because) {
    return {false, Tr::tr("Billing should ignore it: %1.").arg(because)};
}

Prediction willEmit(const QString& outboxType) {
    return {true, Tr::tr("Billing should emit %1.").arg(outboxType)};
}

/// The outbox type follows the effect on the row, not the event's type.
QString stripeTypeOfEffect(bool hadRow, const SubscriptionState& state) {
    if (state.isCanceled()) {
        return "customer.subscription.deleted";
    }
    return hadRow ? "customer.subscription.updated" : "customer.subscription.created";
}

} // namespace

SubscriptionState stateAsBillingReads(const StripeSubscription& subscription, const Catalogue& catalogue) {
    const Plan* plan = catalogue.byPrice(subscription.items.value(0).priceId);
    return {.status = subscription.status,
            .planId = plan ? plan->id : QString(),
            .period = subscription.topLevelPeriod,
            .cancelAtPeriodEnd = subscription.cancelAtPeriodEnd,
            .canceledAt = subscription.canceledAt};
}

Prediction predictHandling(const StripeEvent& event, bool billingKnowsReader, QList<SubscriptionRow>& rows,
                           const Rules& rules) {
    if (!rules.vocabulary.actsOn(event.type)) {
        return willIgnore(Tr::tr("it does nothing with %1").arg(event.type));
    }
    if (event.type == u"checkout.session.completed" && event.object()["mode"].toString() == u"subscription") {
        return willIgnore(Tr::tr("the subscription's own events carry the same news"));
    }
    if (!event.changesSubscription()) {
        return {true, willEmit(rules.vocabulary.actedOn[event.type]).explanation + ' ' +
                          Tr::tr("A payment by itself changes no access.")};
    }
    const StripeSubscription subscription = event.subscription().value_or(StripeSubscription{});
    if (!rules.vocabulary.storableStatuses.contains(subscription.status)) {
        return {false, Tr::tr("Billing should fail on it: it cannot store the status “%1”.").arg(subscription.status)};
    }
    const auto row = std::ranges::find(rows, subscription.id, &SubscriptionRow::stripeId);
    const bool hasRow = row != rows.end();
    const SubscriptionState state = stateAsBillingReads(subscription, rules.catalogue);
    const auto takesThePlan = [&](const SubscriptionRow& other) {
        return other.stripeId != subscription.id && !other.state.isCanceled() && other.state.planId == state.planId;
    };
    if (hasRow && row->state.isCanceled()) {
        return willIgnore(Tr::tr("it already has the subscription as canceled"));
    }
    if (hasRow && event.created < row->marker) {
        return willIgnore(Tr::tr("it has applied something newer"));
    }
    if (!billingKnowsReader) {
        return willIgnore(Tr::tr("it does not know the customer %1").arg(subscription.customerId));
    }
    if (!hasRow && !event.createsSubscription() && !event.deletesSubscription()) {
        return willIgnore(Tr::tr("it has no record of the subscription to update"));
    }
    if (state.planId.isEmpty()) {
        return willIgnore(Tr::tr("it has no plan for the price %1").arg(subscription.items.value(0).priceId));
    }
    if (hasRow && row->state == state) {
        return willIgnore(Tr::tr("nothing that it stores would change"));
    }
    if (!state.isCanceled() && std::ranges::any_of(rows, takesThePlan)) {
        return willIgnore(Tr::tr("the reader has another live subscription on this plan"));
    }
    SubscriptionRow& written = hasRow ? *row : rows.emplace_back(SubscriptionRow{.stripeId = subscription.id});
    written.state = state;
    written.marker = event.created;
    return willEmit(rules.vocabulary.actedOn.value(stripeTypeOfEffect(hasRow, state)));
}

bool canStillBeResent(const StripeEvent& event, Instant now) {
    return event.created && now - *event.created < eventRetention;
}

} // namespace readerdesk
