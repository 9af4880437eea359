#include "tests/support/story.h"

#include "models/domain/repair/delivery.h"

#include <QJsonArray>

namespace readerdesk::testing {

Story::Story() {
    facts.rules = {
        .access = {.untilPeriodEnd = true},
        .catalogue = {{{"plan_1", "Digital", "price_digital", {"articles"}},
                       {"plan_2", "Premium", "price_premium", {"articles", "archive"}}}},
        .vocabulary = {.actedOn = {{"customer.subscription.created", "billing.subscription.started"},
                                   {"customer.subscription.updated", "billing.subscription.updated"},
                                   {"customer.subscription.deleted", "billing.subscription.canceled"},
                                   {"invoice.paid", "billing.payment.succeeded"}},
                       .ignoreReasons = {{"stale_delivery", {"Something newer won.", true, IgnoreMeaning::Stale}},
                                         {"unknown_customer",
                                          {"It does not know them.", false, IgnoreMeaning::UnknownCustomer}}},
                       .storableStatuses = {"trialing", "active", "past_due", "unpaid", "canceled"},
                       .handler = "billing.webhooks",
                       .traits = {.writesFrom = WritesFrom::Payload,
                                  .periodFrom = PeriodFrom::TopLevel,
                                  .log = EventLog::All,
                                  .lateEvent = LateEvent::Dropped,
                                  .sameSecond = LateEvent::Overwrites,
                                  .onFailure = OnFailure::Parked,
                                  .rerunsFailed = false,
                                  .rerunsHandled = false,
                                  .updateWithoutRow = UpdateWithoutRow::Ignored,
                                  .deletionMakesRow = true,
                                  .canceledIsFinal = true,
                                  .needsPlan = true,
                                  .oneRowPerPlan = true,
                                  .unsignedAnswers = {400},
                                  .noSecretAnswer = 503},
                       .stores = valuesOf<Field>(),
                       .hasOutbox = true},
        .now = day(32)};
    facts.stored.reader = {ReaderId("0a1b2c3d-1111-4222-8333-123456789012"), "account", "ada@example.test", "cus_1"};
}

QJsonObject Story::subscription(int startDay, const QJsonObject& fields) {
    const QJsonObject price{{"id", "price_digital"}, {"unit_amount", 900}, {"currency", "usd"}};
    QJsonObject object{{"id", "sub_1"},
                       {"object", "subscription"},
                       {"customer", "cus_1"},
                       {"status", "active"},
                       {"created", toUnix(day(0))},
                       {"current_period_start", toUnix(day(startDay))},
                       {"current_period_end", toUnix(day(startDay + 30))},
                       {"items", QJsonObject{{"data", QJsonArray{QJsonObject{{"price", price}, {"quantity", 1}}}}}}};
    for (auto field = fields.begin(); field != fields.end(); ++field) {
        object.insert(field.key(), field.value());
    }
    return object;
}

StripeEvent Story::event(const QString& id, const QString& type, Instant at, const QJsonObject& object,
                         const QJsonObject& previous) {
    return StripeEvent::fromJson({{"id", id},
                                  {"type", type},
                                  {"created", toUnix(at)},
                                  {"data", QJsonObject{{"object", object}, {"previous_attributes", previous}}}});
}

StripeEvent Story::renewal() {
    return event("evt_renew", "customer.subscription.updated", day(30), subscription(30),
                 {{"current_period_start", toUnix(day(0))}, {"current_period_end", toUnix(day(30))}});
}

void Story::receive(const StripeEvent& event, Outcome outcome, const QString& reason, Duration delay) {
    const Instant arrival = event.created.value_or(facts.rules.now) + delay;
    facts.stored.webhooks.append(
        {event, arrival, outcome == Outcome::Unprocessed ? MaybeInstant() : arrival, outcome, reason});
}

void Story::apply(const StripeEvent& event, Duration delay) {
    using Effect = OutboxRow::Effect;
    receive(event, Outcome::Handled, {}, delay);
    const Instant written = *event.created + delay;
    const SubscriptionState state = stateAsSiteReads(*event.subscription(), facts.rules);
    facts.stored.rows = {{"row_1", facts.stored.reader.id, "sub_1", state, event.created, "1", written}};
    facts.stored.outbox.append({.id = "of_" + event.id,
                                .type = facts.rules.vocabulary.actedOn.value(event.type),
                                .effect = event.createsSubscription()   ? Effect::Started
                                          : event.deletesSubscription() ? Effect::Canceled
                                                                        : Effect::Updated,
                                .subject = "row_1",
                                .eventId = event.id,
                                .eventTime = *event.created,
                                .createdAt = written,
                                .data = state.toJson()});
}

void Story::verify(const QList<QJsonObject>& subscriptions, const QList<StripeEvent>& lost) {
    facts.stripe = StripeFacts{.customers = {"cus_1"}, .othersLookedFor = true, .eventsWithoutRow = lost};
    for (const QJsonObject& each : subscriptions) {
        facts.stripe->subscriptions.append(StripeSubscription::fromJson(each));
    }
}

TimelineEntry Story::entry(const QString& key) const {
    const Timeline built = timeline();
    const auto found = std::ranges::find(built.entries, key, &TimelineEntry::key);
    if (found == built.entries.end()) {
        throw std::runtime_error("No entry " + key.toStdString());
    }
    return *found;
}

} // namespace readerdesk::testing
