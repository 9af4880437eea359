#include "models/store/source/row_mapping.h"

#include <QJsonDocument>

namespace readerdesk::store {
namespace {

Instant instantOrEpoch(const Row& row, const char* column) {
    return row.instant(column).value_or(Instant());
}

/// The payload, or why it cannot be shown.
std::pair<QJsonObject, QString> payloadIn(const Row& row) {
    if (row.isNull("payload")) {
        return {{}, Tr::tr("The payload is larger than 1 MB, so it was not read.")};
    }
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(row.bytes("payload"), &error);
    if (error.error == QJsonParseError::DeepNesting) {
        return {{}, Tr::tr("The payload is nested more than 1,024 levels deep, so it was not read.")};
    }
    return {document.object(), document.isObject() ? QString() : Tr::tr("The payload is not a Stripe event.")};
}

} // namespace

Reader toReader(const Row& row) {
    return {ReaderId(row.text("id")), row.text("account_id"), row.text("email"), row.text("customer_id"),
            row.flag("can_subscribe")};
}

Plan toPlan(const Row& row) {
    Plan plan{row.text("id"), row.text("name"), row.text("price_id"), row.texts("features")};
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
            .updatedAt = row.instant("updated_at")};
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
    using Effect = OutboxRow::Effect;
    static const QHash<QString, Effect> effects = {{"started", Effect::Started},
                                                   {"updated", Effect::Updated},
                                                   {"canceled", Effect::Canceled},
                                                   {"payment_succeeded", Effect::PaymentSucceeded},
                                                   {"payment_failed", Effect::PaymentFailed}};
    return {.id = row.text("id"),
            .type = row.text("type"),
            .effect = effects.value(row.text("effect"), Effect::Other),
            .subject = row.text("subject"),
            .eventId = row.text("event_id"),
            .eventTime = instantOrEpoch(row, "event_time"),
            .createdAt = instantOrEpoch(row, "created_at"),
            .data = row.object("data")};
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
            .actor = row.text("actor")};
}

Touch toTouch(const Row& row) {
    return {.id = row.integer("id"),
            .at = instantOrEpoch(row, "at"),
            .scheduled = row.flag("scheduled"),
            .actor = row.text("actor"),
            .reason = row.text("reason"),
            .checked = static_cast<int>(row.integer("checked")),
            .changed = static_cast<int>(row.integer("changed")),
            .held = row.array("held")};
}

Action toAction(const Row& row) {
    return {.id = row.text("id"),
            .at = instantOrEpoch(row, "at"),
            .kind = row.text("kind"),
            .readerId = ReaderId(row.text("reader_id")),
            .subject = row.text("subject"),
            .actor = row.text("actor"),
            .reason = row.text("reason"),
            .result = row.text("result"),
            .resultMessage = row.text("result_message"),
            .details = row.object("details")};
}

StripeEvent toIndexedEvent(const Row& row) {
    return {.id = row.text("event_id"),
            .type = row.text("type"),
            .created = row.instant("created"),
            .customerId = row.text("customer_id"),
            .subscriptionId = row.text("subscription_id")};
}

} // namespace readerdesk::store
