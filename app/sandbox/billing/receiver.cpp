#include "app/sandbox/billing/receiver.h"

#include "app/sandbox/resource.h"

#include <QUuid>

namespace readerdesk::sandbox {
namespace {

const QStringList& subscriptionTimeFields() {
    static const QStringList fields{"current_period_start", "current_period_end", "canceled_at"};
    return fields;
}

/// Billing looks for the period at the top level only, so the newer shape gives it null.
QVariant storedTime(const QJsonValue& seconds) {
    return seconds.isDouble() ? QDateTime::fromSecsSinceEpoch(seconds.toInteger(), Qt::UTC) : QVariant();
}

QJsonValue outboxTime(const QJsonValue& seconds) {
    return seconds.isDouble() ? storedTime(seconds).toDateTime().toString(Qt::ISODate) : QJsonValue();
}

bool rowAlreadyMatches(const QVariantMap& known, const QJsonObject& subscription) {
    return known["plan_id"] == known["event_plan_id"] && known["status"] == subscription["status"].toString() &&
           known["cancel_at_period_end"] == subscription["cancel_at_period_end"].toBool() &&
           std::ranges::all_of(subscriptionTimeFields(),
                               [&](const QString& field) { return known[field] == storedTime(subscription[field]); });
}

QString reasonToIgnore(const QVariantMap& known, const QJsonObject& subscription, const QString& type,
                       const QDateTime& created) {
    const bool hasRow = !known["id"].isNull();
    if (known["status"] == "canceled") {
        return "canceled_is_terminal";
    }
    if (!hasRow && type.endsWith(".updated")) {
        return "no_subscription_to_update";
    }
    if (!known["last_processor_event_at"].isNull() && created < known["last_processor_event_at"].toDateTime()) {
        return "stale_delivery";
    }
    if (known["event_owner_type"] != "Account") {
        return "unknown_customer";
    }
    if (hasRow && known["account_id"] != known["event_account_id"]) {
        return "account_mismatch";
    }
    if (known["event_plan_id"].isNull()) {
        return "unknown_plan";
    }
    return hasRow && rowAlreadyMatches(known, subscription) ? "no_change_to_record" : QString();
}

} // namespace

void Receiver::setFailure(const QString& classAndMessage) {
    const std::lock_guard lock(m_mutex);
    m_failure = classAndMessage;
}

void Receiver::store(const QJsonObject& event, const QDateTime& arrival, const std::optional<QString>& error) {
    const std::lock_guard lock(m_mutex);
    insertRow(event, arrival);
    if (error) {
        finishRow(event, arrival, *error);
    }
}

void Receiver::receive(const QJsonObject& event, const QDateTime& arrival, Fate fate) {
    const std::lock_guard lock(m_mutex);
    if (fate == Fate::Lost || !insertRow(event, arrival) || fate == Fate::Crash) {
        return;
    }
    if (fate == Fate::Normal) {
        handleInTransaction({event, event["data"]["object"].toObject(), event["type"].toString(),
                             storedTime(event["created"]).toDateTime(), arrival});
    } else {
        finishRow(event, arrival, fate == Fate::Raise ? "failed:" + m_failure : QString());
    }
}

/// Whether the event's row, new or old, still waits to be processed.
bool Receiver::insertRow(const QJsonObject& event, const QDateTime& arrival) {
    const QString id = event["id"].toString();
    const QVariant inserted = m_database.value(
        "insert into processor_webhooks (processor, stripe_event_id, type, payload, created_at, updated_at) "
        "values ('stripe', $1, $2, $3, $4, $4) on conflict (stripe_event_id) do nothing returning true",
        {id, event["type"].toString(), event, arrival});
    return inserted.toBool() ||
           m_database.value("select processed_at from processor_webhooks where stripe_event_id = $1", {id}).isNull();
}

void Receiver::finishRow(const QJsonObject& event, const QDateTime& arrival, const QString& error) {
    m_database.run("update processor_webhooks set processed_at = $2::timestamptz, updated_at = $2::timestamptz, "
                   "error = nullif($3, '') where stripe_event_id = $1",
                   {event["id"].toString(), arrival, error});
}

void Receiver::handleInTransaction(const Delivery& delivery) {
    try {
        m_database.run("begin");
        finishRow(delivery.event, delivery.arrival, handle(delivery));
        m_database.run("commit");
    } catch (const SqlError& error) {
        m_database.run("rollback");
        const bool uniqueViolation = error.sqlState == "23505";
        finishRow(delivery.event, delivery.arrival,
                  uniqueViolation
                      ? "ignored:duplicate_delivery"
                      : "failed:ActiveRecord::StatementInvalid: " + QString(error.what()).section('\n', 0, 0));
    }
}

QString Receiver::handle(const Delivery& delivery) {
    static const QStringList lifecycle{"customer.subscription.created", "customer.subscription.updated",
                                       "customer.subscription.deleted"};
    if (lifecycle.contains(delivery.type)) {
        return handleSubscription(delivery);
    }
    if (delivery.type == "invoice.paid") {
        return handlePayment(delivery, "succeeded", "amount_paid");
    }
    if (delivery.type == "invoice.payment_failed") {
        return handlePayment(delivery, "failed", "amount_due");
    }
    if (delivery.type == "checkout.session.completed") {
        return delivery.object["mode"] == "payment"
                   ? handlePayment(delivery, "succeeded", "amount_total")
                   : "ignored:subscription_mode_is_restated_by_the_subscription_lifecycle";
    }
    return delivery.type == "ping" ? "ignored:connectivity_check" : "ignored:unhandled_event_type";
}

QString Receiver::handlePayment(const Delivery& delivery, const QString& outcome, const QString& amountField) {
    const QJsonObject& paid = delivery.object;
    const QJsonValue subscription = paid["subscription"].isString() ? paid["subscription"] : QJsonValue();
    const QJsonObject amount{{"amount_minor", paid[amountField].toInteger()},
                             {"currency", paid["currency"].toString().toUpper()}};
    addToOutbox(delivery, "payment." + outcome, subscription.toString(paid["customer"].toString()),
                {{"processor", "stripe"},
                 {"processor_event_id", delivery.event["id"]},
                 {"customer_id", paid["customer"].toString()},
                 {"subscription_id", subscription},
                 {"invoice_id", paid["object"] == "invoice" ? paid["id"] : QJsonValue()},
                 {"amount", amount}});
    return {};
}

QString Receiver::handleSubscription(const Delivery& delivery) {
    static const QStringList storable{"trialing", "active", "past_due", "unpaid", "canceled"};
    static const QString context = sandboxResource("subscription-context.sql");
    const QJsonObject& subscription = delivery.object;
    const QString status = subscription["status"].toString();
    if (!storable.contains(status)) {
        return "failed:ArgumentError: unknown target status \"" + status + '"';
    }
    const QUuid named(subscription["metadata"]["cafaye_customer_id"].toString());
    const QVariantMap known =
        m_database.row(context, {subscription["id"].toString(), named.toString(), subscription["customer"].toString(),
                                 subscription["items"]["data"][0]["price"]["id"].toString()});
    if (const QString reason = reasonToIgnore(known, subscription, delivery.type, delivery.created);
        !reason.isEmpty()) {
        return "ignored:" + reason;
    }
    writeSubscription(delivery, known);
    return {};
}

void Receiver::writeSubscription(const Delivery& delivery, const QVariantMap& known) {
    static const QString write = sandboxResource("subscription-write.sql");
    const QJsonObject& subscription = delivery.object;
    const QString status = subscription["status"].toString();
    const bool endsWithPeriod = subscription["cancel_at_period_end"].toBool();
    const QString rowId =
        m_database
            .value(write, {subscription["id"].toString(), known["event_account_id"], known["event_customer_id"],
                           known["event_plan_id"], status, storedTime(subscription["current_period_start"]),
                           storedTime(subscription["current_period_end"]), endsWithPeriod,
                           storedTime(subscription["canceled_at"]), delivery.created, delivery.arrival})
            .toString();

    QJsonObject data{{"subscription_id", rowId},
                     {"account_id", known["event_account_id"].toString()},
                     {"plan_id", known["event_plan_id"].toString()},
                     {"currency", known["event_currency"].toString()},
                     {"status", status}};
    if (known["id"].isNull() && status != "canceled") {
        // The one outbox type that does not name its event.
        data["started_at"] = outboxTime(delivery.event["created"]);
        addToOutbox(delivery, "subscription.started", rowId, data);
        return;
    }
    data["processor"] = "stripe";
    data["processor_event_id"] = delivery.event["id"];
    data["processor_subscription_id"] = subscription["id"];
    data["cancel_at_period_end"] = endsWithPeriod;
    for (const QString& field : subscriptionTimeFields()) {
        data[field] = outboxTime(subscription[field]);
    }
    addToOutbox(delivery, status == "canceled" ? "subscription.canceled" : "subscription.updated", rowId, data);
}

void Receiver::addToOutbox(const Delivery& delivery, const QString& type, const QString& subject,
                           const QJsonObject& data) {
    m_database.run("insert into outbox_events (event_type, source, subject, time, data, created_at) "
                   "values ($1, 'billing', $2, $3, $4, $5)",
                   {"billing." + type, subject, delivery.created, data, delivery.arrival});
}

} // namespace readerdesk::sandbox
