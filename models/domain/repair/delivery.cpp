#include "models/domain/repair/delivery.h"

#include "models/domain/stripe/api_version.h"

namespace readerdesk {
namespace {

/// An endpoint with a version of its own gets the event in that version, whichever we read it in.
StripeSubscription asDelivered(const StripeEvent& event, const Endpoint& endpoint) {
    StripeSubscription subscription = event.subscription().value_or(StripeSubscription{});
    const QString version = endpoint.apiVersion.isEmpty() ? event.apiVersion : endpoint.apiVersion;
    if (!version.isEmpty()) {
        subscription.topLevelPeriod = version >= firstVersionWithItemPeriods ? Period{} : subscription.period();
    }
    return subscription;
}

/// The site's webhooks know nothing of our links.
bool siteTiesToReader(const StripeEvent& event, const Reader& reader, const Vocabulary& vocabulary) {
    return !reader.id.isEmpty() && ((!reader.customerId.isEmpty() && event.customerId == reader.customerId) ||
                                    vocabulary.readerNamedIn(event.object()["metadata"].toObject()) == reader.id);
}

Handling handlingOfState(const StripeEvent& event, const SubscriptionState& state, const Sides& sides,
                         const Vocabulary& vocabulary) {
    const SubscriptionRow* row = sides.row(event.subscriptionId);
    const auto takesThePlan = [&](const SubscriptionRow& other) {
        return &other != row && !other.state.isCanceled() && other.state.planId == state.planId;
    };
    const std::initializer_list<std::pair<bool, Handling>> inTheSitesOrder = {
        {!vocabulary.storableStatuses.contains(state.status), Handling::Fails},
        {row && row->state.isCanceled(), Handling::RowCanceled},
        {row && event.created < row->marker, Handling::Stale},
        {!siteTiesToReader(event, sides.reader, vocabulary), Handling::UnknownCustomer},
        {!row && !event.createsSubscription() && !event.deletesSubscription(), Handling::NoRow},
        {state.planId.isEmpty(), Handling::UnknownPlan},
        {row && row->state == state, Handling::NoChange},
        {!state.isCanceled() && std::ranges::any_of(sides.rows, takesThePlan), Handling::PlanTaken}};
    const auto* first = std::ranges::find(inTheSitesOrder, true, &std::pair<bool, Handling>::first);
    return first == inTheSitesOrder.end() ? Handling::WritesRow : first->second;
}

/// The outbox type follows the effect on the row, not the event's type.
QString stripeTypeOfEffect(bool hadRow, const SubscriptionState& state) {
    if (state.isCanceled()) {
        return "customer.subscription.deleted";
    }
    return hadRow ? "customer.subscription.updated" : "customer.subscription.created";
}

} // namespace

SubscriptionState stateAsSiteReads(const StripeSubscription& subscription, const Catalogue& catalogue) {
    const Plan* plan = catalogue.byPrice(subscription.items.value(0).priceId);
    return {.status = subscription.status,
            .planId = plan ? plan->id : QString(),
            .period = subscription.topLevelPeriod,
            .cancelAtPeriodEnd = subscription.cancelAtPeriodEnd,
            .canceledAt = subscription.canceledAt};
}

Prediction predictHandling(const StripeEvent& event, const Endpoint& endpoint, const Sides& sides, const Rules& rules) {
    const Vocabulary& vocabulary = rules.vocabulary;
    if (!vocabulary.actsOn(event.type)) {
        return {Handling::UnhandledType};
    }
    if (event.type == u"checkout.session.completed" && event.object()["mode"].toString() == u"subscription") {
        return {Handling::Restated};
    }
    if (!event.changesSubscription()) {
        return {Handling::EmitsOnly, vocabulary.actedOn[event.type]};
    }
    const SubscriptionState state = stateAsSiteReads(asDelivered(event, endpoint), rules.catalogue);
    const Handling handling = handlingOfState(event, state, sides, vocabulary);
    if (handling != Handling::WritesRow) {
        return {handling};
    }
    return {handling, vocabulary.actedOn.value(stripeTypeOfEffect(sides.row(event.subscriptionId), state)), state};
}

bool canStillBeResent(const StripeEvent& event, Instant now) {
    return event.created && now - *event.created < eventRetention;
}

} // namespace readerdesk
