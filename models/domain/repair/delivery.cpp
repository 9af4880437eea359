#include "models/domain/repair/delivery.h"

#include "models/domain/repair/writing_order.h"
#include "models/domain/stripe/api_version.h"

namespace readerdesk {
namespace {

/// An endpoint with a version of its own gets the event in that version, whichever we read it in.
QString deliveredVersion(const StripeEvent& event, const Endpoint& endpoint) {
    return endpoint.apiVersion.isEmpty() ? event.apiVersion : endpoint.apiVersion;
}

StripeSubscription asDelivered(const StripeEvent& event, const QString& version) {
    StripeSubscription subscription = event.subscription().value_or(StripeSubscription{.id = event.subscriptionId});
    if (!version.isEmpty()) {
        subscription.topLevelPeriod = version >= firstVersionWithItemPeriods ? Period{} : subscription.period();
    }
    return subscription;
}

/// The site's webhooks know nothing of our links.
bool siteTiesToReader(const StripeEvent& event, const Reader& reader, const Vocabulary& vocabulary) {
    return !reader.id.isEmpty() && (customersAtSite(reader).contains(event.customerId) ||
                                    vocabulary.readerNamedIn(event.object()["metadata"].toObject()) == reader.id);
}

/// A site that does not say so may find the row by the subscription alone.
bool ignoresStrangersWithARow(const Vocabulary& vocabulary) {
    return std::ranges::count(vocabulary.ignoreReasons, IgnoreMeaning::UnknownCustomer, &IgnoreReason::meaning) > 0;
}

bool isDroppedAsLate(const StripeEvent& event, const SubscriptionRow& row, const Traits& traits) {
    return row.marker && ((traits.lateEvent == LateEvent::Dropped && event.created < row.marker) ||
                          (traits.sameSecond == LateEvent::Dropped && event.created == row.marker));
}

Handling handlingWithoutRow(const StripeEvent& event, bool afresh, const Sides& sides, const Traits& traits) {
    using enum UpdateWithoutRow;
    if (event.createsSubscription() || !event.changesSubscription()) {
        return Handling::WritesRow;
    }
    if (event.deletesSubscription()) {
        return traits.deletionMakesRow || afresh ? Handling::WritesRow : Handling::NoRow;
    }
    const UpdateWithoutRow update = traits.updateWithoutRow == Unknown && afresh ? MakesRow : traits.updateWithoutRow;
    if (update == MakesRow || (update == Unknown && sides.rows.isEmpty())) {
        return Handling::WritesRow;
    }
    return update == Ignored || sides.rows.isEmpty() ? Handling::NoRow : Handling::WritesAnotherRow;
}

Handling handlingOfWrite(const StripeEvent& event, const Prediction& prediction, const Sides& sides,
                         const Rules& rules) {
    const Vocabulary& vocabulary = rules.vocabulary;
    const Traits& traits = vocabulary.traits;
    const Change& write = *prediction.write;
    const std::optional<SubscriptionRow>& row = write.before;
    // A begun checkout is filled by a fresh read, and is no row to a payload.
    const bool hasRow = row && (!row->stripeId.isEmpty() || traits.oneRowPerReader || prediction.readsAfresh);
    const Handling withoutRow =
        hasRow ? Handling::WritesRow : handlingWithoutRow(event, prediction.readsAfresh, sides, traits);
    const bool isStranger = !siteTiesToReader(event, sides.reader, vocabulary);
    const bool changesNothing = row && row->state == write.after && write.kind == ChangeKind::Correct;
    const std::initializer_list<std::pair<bool, Handling>> inTheSitesOrder = {
        {!rules.canStore(write.after.status), Handling::Fails},
        {row && row->state.isCanceled() && traits.canceledIsFinal, Handling::RowCanceled},
        {row && isDroppedAsLate(event, *row, traits), Handling::Stale},
        {isStranger && (!row || row->stripeId != write.subscriptionId || ignoresStrangersWithARow(vocabulary)),
         Handling::UnknownCustomer},
        {withoutRow != Handling::WritesRow, withoutRow},
        {row && event.createsSubscription() && !traits.creationOverwrites && !prediction.readsAfresh,
         Handling::RowExists},
        {write.after.planId.isEmpty() &&
             (traits.needsPlan || (!row && rules.stores(Field::Plan) && !rules.catalogue.anyPrice)),
         Handling::UnknownPlan},
        {changesNothing, Handling::NoChange},
        {traits.oneRowPerPlan && !PlanHolders(sides.rows, rules).inTheWayOf(write).isEmpty(), Handling::PlanTaken}};
    const auto* first = std::ranges::find(inTheSitesOrder, true, &std::pair<bool, Handling>::first);
    return first == inTheSitesOrder.end() ? Handling::WritesRow : first->second;
}

/// The outbox type follows the effect on the row, not the event's type.
QString stripeTypeOfEffect(const Change& write) {
    if (write.after.isCanceled()) {
        return "customer.subscription.deleted";
    }
    return write.before ? "customer.subscription.updated" : "customer.subscription.created";
}

/// The profile says what such an event does, and that is no write.
bool onlyEmits(const StripeEvent& event, const Vocabulary& vocabulary) {
    return !event.changesSubscription() && !vocabulary.actedOn.value(event.type).isEmpty();
}

Change writeOf(const StripeSubscription& subscription, const Sides& sides, const Rules& rules) {
    const SubscriptionRow* row = RowIndex(sides.rows, rules).of(subscription);
    Change write{.subscriptionId = subscription.id,
                 .before = row ? std::optional(*row) : std::nullopt,
                 .after = asStored(stateAsSiteReads(subscription, rules), row, rules)};
    if (row && write.after.planId.isEmpty() && !rules.vocabulary.traits.needsPlan) {
        write.after.planId = row->state.planId;
    }
    write.kind = classifyRewrite(row, write.after, rules);
    return write;
}

} // namespace

bool wouldRun(const std::optional<WebhookRow>& row, const Traits& traits) {
    if (!row || row->outcome == Outcome::Unprocessed) {
        return true;
    }
    return row->outcome == Outcome::Handled ? traits.rerunsHandled : traits.rerunsFailed;
}

bool canWriteRow(const StripeEvent& event, const Vocabulary& vocabulary) {
    return event.changesSubscription() ||
           (vocabulary.actsOn(event.type) && !event.subscriptionId.isEmpty() && !onlyEmits(event, vocabulary));
}

SubscriptionState stateAsSiteReads(const StripeSubscription& subscription, const Rules& rules) {
    const bool looksAtTop = rules.vocabulary.traits.periodFrom == PeriodFrom::TopLevel;
    return {.status = rules.keepsOnlyAFlag() ? stateAtStripe(subscription, rules).status : subscription.status,
            .planId = rules.catalogue.planIdOf(subscription.items.value(0).priceId),
            .period = looksAtTop ? subscription.topLevelPeriod : subscription.period(),
            .cancelAtPeriodEnd = subscription.cancelAtPeriodEnd,
            .canceledAt = subscription.canceledAt};
}

Prediction predictHandling(const StripeEvent& event, const Endpoint& endpoint, const Sides& sides, const Rules& rules) {
    const Vocabulary& vocabulary = rules.vocabulary;
    const Traits& traits = vocabulary.traits;
    const bool isCheckout =
        event.type == u"checkout.session.completed" && event.object()["mode"].toString() == u"subscription";
    if (!vocabulary.actsOn(event.type)) {
        return {Handling::UnhandledType};
    }
    if (!canWriteRow(event, vocabulary)) {
        return isCheckout
                   ? Prediction{Handling::Restated}
                   : Prediction{Handling::EmitsOnly, vocabulary.hasOutbox ? vocabulary.actedOn[event.type] : QString()};
    }
    // A payload without the subscription can move its row only through a fresh read.
    Prediction prediction{.readsAfresh = traits.writesFrom == WritesFrom::FreshRead ||
                                         !event.type.startsWith(u"customer.subscription.")};
    const QString version = deliveredVersion(event, endpoint);
    StripeSubscription subscription = asDelivered(event, version);
    const StripeSubscription* now = prediction.readsAfresh ? sides.subscription(event.subscriptionId) : nullptr;
    if (prediction.readsAfresh && !now && sides.hasReader()) {
        // What it would read is not known, so neither is it known to be harmless.
        return {.handling = Handling::WritesRow, .write = Change{event.subscriptionId}, .readsAfresh = true};
    }
    if (now) {
        subscription = *now;
        subscription.topLevelPeriod = now->period();
    }
    prediction.write = writeOf(subscription, sides, rules);
    prediction.handling = handlingOfWrite(event, prediction, sides, rules);
    if (prediction.handling != Handling::WritesRow) {
        return {.handling = prediction.handling, .readsAfresh = prediction.readsAfresh};
    }
    const bool lacksPeriod = !prediction.readsAfresh && traits.periodFrom == PeriodFrom::Items && !version.isEmpty() &&
                             version < firstVersionWithItemPeriods;
    const bool mayMakeNoRow = !prediction.write->before && !prediction.readsAfresh && !event.createsSubscription() &&
                              !event.deletesSubscription() && traits.updateWithoutRow == UpdateWithoutRow::Unknown;
    prediction.sure = !lacksPeriod && !mayMakeNoRow && (event.changesSubscription() || isCheckout);
    prediction.outboxType =
        vocabulary.hasOutbox ? vocabulary.actedOn.value(stripeTypeOfEffect(*prediction.write)) : QString();
    return prediction;
}

MaybeInstant absorbedUntil(const SubscriptionRow& row, const Traits& traits) {
    // Whatever else is in a row for the whole reader moves its time too.
    const bool showsLastRead = traits.writesFrom == WritesFrom::FreshRead && !traits.oneRowPerReader;
    return row.marker || !showsLastRead ? row.marker : row.updatedAt;
}

bool canStillBeResent(const StripeEvent& event, Instant now) {
    return event.created && now - *event.created < eventRetention;
}

} // namespace readerdesk
