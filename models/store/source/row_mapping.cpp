#include "models/store/source/row_mapping.h"

#include <QJsonDocument>

namespace readerdesk::store {
namespace {

Instant instantOrEpoch(const Row& row, const char* column) {
    return row.instant(column).value_or(Instant());
}

/// The payload, or why it cannot be shown.
std::pair<QJsonObject, PayloadProblem> payloadIn(const Row& row) {
    if (row.isNull("payload")) {
        return {{}, PayloadProblem::TooLarge};
    }
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(row.bytes("payload"), &error);
    if (error.error == QJsonParseError::DeepNesting) {
        return {{}, PayloadProblem::TooDeep};
    }
    return {document.object(), document.isObject() ? PayloadProblem::None : PayloadProblem::NotAnEvent};
}

} // namespace

Reader toReader(const Row& row) {
    Reader reader{.id = ReaderId(row.text("id")),
                  .accountId = row.text("account_id"),
                  .email = row.text("email"),
                  .customerId = row.text("customer_id"),
                  .canSubscribe = row.flag("can_subscribe"),
                  .furtherCustomers = row.texts("further_customers"),
                  .title = row.text("title"),
                  .members = row.texts("members")};
    if (reader.customerId.isEmpty()) {
        reader.customerId = reader.furtherCustomers.value(0);
    }
    reader.furtherCustomers.removeAll(reader.customerId);
    return reader;
}

Plan toPlan(const Row& row) {
    Plan plan{row.text("id"), row.text("name"), row.text("price_id"), row.texts("features")};
    plan.productId = row.text("product_id");
    const QJsonObject limits = row.object("limits");
    for (auto limit = limits.begin(); limit != limits.end(); ++limit) {
        if (limit->isDouble()) {
            plan.limits.insert(limit.key(), limit->toDouble());
        }
    }
    return plan;
}

SubscriptionRow toSubscription(const Row& row) {
    return {.id = row.text("id"),
            .readerId = ReaderId(row.text("reader_id")),
            .stripeId = row.text("stripe_id"),
            .state = {.status = row.text("status"),
                      .planId = row.text("plan_id"),
                      .period = {row.instant("period_start"), row.instant("period_end")},
                      .cancelAtPeriodEnd = row.flag("cancel_at_period_end"),
                      .canceledAt = row.instant("canceled_at")},
            .marker = row.instant("marker"),
            .version = row.text("version"),
            .updatedAt = row.instant("updated_at"),
            .grants = row.isNull("grants") ? std::nullopt : std::optional(row.flag("grants")),
            .isGift = row.flag("is_gift")};
}

WebhookRow toWebhook(const Row& row) {
    const auto [payload, problem] = payloadIn(row);
    WebhookRow webhook{.event = StripeEvent::fromJson(payload),
                       .receivedAt = instantOrEpoch(row, "received_at"),
                       .processedAt = row.instant("processed_at"),
                       .outcome = fromCode<Outcome>(row.text("outcome")).value_or(Outcome::Failed),
                       .reason = row.text("reason"),
                       .payloadProblem = problem};
    webhook.event.id = row.text("event_id");
    webhook.event.type = row.text("type");
    return webhook;
}

OutboxRow toOutbox(const Row& row) {
    const bool publishingKnown = row.has("published_at");
    const bool attemptsKnown = row.has("attempts") && !row.isNull("attempts");
    return {.id = row.text("id"),
            .type = row.text("type"),
            .effect = fromCode<OutboxRow::Effect>(row.text("effect")).value_or(OutboxRow::Effect::Other),
            .subject = row.text("subject"),
            .eventId = row.text("event_id"),
            .eventTime = instantOrEpoch(row, "event_time"),
            .createdAt = instantOrEpoch(row, "created_at"),
            .data = row.object("data"),
            .publishingKnown = publishingKnown,
            .publishedAt = publishingKnown ? row.instant("published_at") : std::nullopt,
            .attempts = attemptsKnown ? std::optional(row.integer("attempts")) : std::nullopt};
}

LedgerChange toLedgerChange(const Row& row) {
    return {.id = row.integer("id"),
            .at = instantOrEpoch(row, "at"),
            .readerId = ReaderId(row.text("reader_id")),
            .subscriptionId = row.text("subscription_id"),
            .kind = fromCode<ChangeKind>(row.text("kind")).value_or(ChangeKind::Correct),
            .reasonCode = row.text("reason_code"),
            .cause = row.text("cause"),
            .handler = row.text("handler"),
            .marker = row.instant("marker"),
            .before =
                row.isNull("before") ? std::nullopt : std::optional(SubscriptionState::fromJson(row.object("before"))),
            .after = SubscriptionState::fromJson(row.object("after")),
            .actor = row.text("actor"),
            .beforeSince = row.instant("before_since"),
            .beforeGrants = row.isNull("before_grants") ? std::nullopt : std::optional(row.flag("before_grants"))};
}

Touch toTouch(const Row& row) {
    return {.id = row.integer("id"),
            .at = instantOrEpoch(row, "at"),
            .inRun = row.flag("scheduled"),
            .actor = row.text("actor"),
            .reason = row.text("reason"),
            .checked = static_cast<int>(row.integer("checked")),
            .changed = static_cast<int>(row.integer("changed")),
            .held = row.array("held")};
}

Action toAction(const Row& row) {
    return {.id = row.text("id"),
            .at = instantOrEpoch(row, "at"),
            .kind = Stored<ActionKind>(row.text("kind")),
            .readerId = ReaderId(row.text("reader_id")),
            .subject = row.text("subject"),
            .actor = row.text("actor"),
            .reason = row.text("reason"),
            .result = Stored<ActionResult>(row.text("result")),
            .resultMessage = row.text("result_message"),
            .details = row.object("details")};
}

Decision toDecision(const QJsonObject& json) {
    return {.kind = fromCode<Decision::Kind>(json["kind"].toString()).value_or(Decision::Kind::Block),
            .readerId = ReaderId(json["reader_id"].toString()),
            .subscriptionId = json["subscription_id"].toString(),
            .at = instantFromJson(json["at"]).value_or(Instant()),
            .actor = json["actor"].toString(),
            .reason = json["reason"].toString(),
            .before = json["before"].isObject() ? std::optional(SubscriptionState::fromJson(json["before"].toObject()))
                                                : std::nullopt,
            .after = SubscriptionState::fromJson(json["after"].toObject())};
}

StripeEvent toIndexedEvent(const Row& row) {
    return {.id = row.text("event_id"),
            .type = row.text("type"),
            .created = row.instant("created"),
            .customerId = row.text("customer_id"),
            .subscriptionId = row.text("subscription_id")};
}

} // namespace readerdesk::store
