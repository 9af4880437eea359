#include "app/sandbox/stripe/objects.h"

#include <QRandomGenerator>

namespace readerdesk::sandbox {

QString newId(const QString& prefix) {
    static constexpr std::string_view alphabet = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    QString id = prefix + "_1";
    for (int left = prefix == "cus" || prefix == "si" ? 13 : 23; left > 0; --left) {
        id += QLatin1Char(alphabet[QRandomGenerator::global()->bounded(int(alphabet.size()))]);
    }
    return id;
}

QJsonObject merged(QJsonObject object, const QJsonObject& fields) {
    for (auto field = fields.begin(); field != fields.end(); ++field) {
        object.insert(field.key(), field.value());
    }
    return object;
}

QJsonObject makeList(const QJsonArray& data, bool hasMore, const QString& url) {
    return {{"object", "list"}, {"data", data}, {"has_more", hasMore}, {"url", url}};
}

QJsonObject makeCustomer(const QString& email, qint64 created) {
    return {{"id", newId("cus")}, {"object", "customer"}, {"email", email}, {"created", created}};
}

QJsonObject makePrice(const QString& id, const QString& name, qint64 amount, const QString& currency,
                      const QString& interval) {
    const QJsonObject recurring{{"interval", interval}, {"interval_count", 1}, {"usage_type", "licensed"}};
    return {{"id", id},
            {"object", "price"},
            {"type", "recurring"},
            {"nickname", name},
            {"product", newId("prod")},
            {"unit_amount", amount},
            {"unit_amount_decimal", QString::number(amount)},
            {"currency", currency.toLower()},
            {"recurring", recurring}};
}

QJsonObject makeItems(const QString& subscription, const QList<QJsonObject>& prices, qint64 created) {
    QJsonArray items;
    for (const QJsonObject& price : prices) {
        items << QJsonObject{{"id", newId("si")},
                             {"object", "subscription_item"},
                             {"subscription", subscription},
                             {"created", created},
                             {"price", price}};
    }
    return {{"data", items}};
}

QJsonObject makeSubscription(const QString& customer, const QList<QJsonObject>& prices, qint64 start,
                             qint64 periodEnd) {
    const QString id = newId("sub");
    return {{"id", id},
            {"object", "subscription"},
            {"customer", customer},
            {"status", "active"},
            {"created", start},
            {"start_date", start},
            {"billing_cycle_anchor", start},
            {"current_period_start", start},
            {"current_period_end", periodEnd},
            {"currency", prices.value(0).value("currency").toString("usd")},
            {"items", makeItems(id, prices, start)}};
}

QJsonObject makeInvoice(const QJsonObject& subscription, qint64 created, bool paid) {
    const QJsonObject period{{"start", subscription["current_period_start"]},
                             {"end", subscription["current_period_end"]}};
    QJsonArray lines;
    qint64 total = 0;
    for (const QJsonValue item : subscription["items"]["data"].toArray()) {
        const qint64 amount = item["price"]["unit_amount"].toInteger();
        total += amount;
        lines << QJsonObject{{"id", newId("il")},
                             {"object", "line_item"},
                             {"amount", amount},
                             {"currency", subscription["currency"]},
                             {"description", "1 × " + item["price"]["nickname"].toString()},
                             {"period", period},
                             {"price", item["price"]},
                             {"subscription", subscription["id"]},
                             {"subscription_item", item["id"]}};
    }
    const bool first = subscription["current_period_start"] == subscription["created"];
    const QJsonValue none;
    return {{"id", newId("in")},
            {"object", "invoice"},
            {"number", newId("in").right(8).toUpper() + "-0001"},
            {"customer", subscription["customer"]},
            {"subscription", subscription["id"]},
            {"created", created},
            {"billing_reason", first ? "subscription_create" : "subscription_cycle"},
            {"currency", subscription["currency"]},
            {"subtotal", total},
            {"total", total},
            {"amount_due", total},
            {"amount_paid", paid ? total : 0},
            {"amount_remaining", paid ? 0 : total},
            {"paid", paid},
            {"status", paid ? "paid" : "open"},
            {"status_transitions", QJsonObject{{"finalized_at", created}, {"paid_at", paid ? created : none}}},
            {"next_payment_attempt", paid ? none : created + qint64(3) * 86400},
            {"period_start", period["start"]},
            {"period_end", period["start"]},
            {"lines", QJsonObject{{"data", lines}}}};
}

QJsonObject makeCharge(const QJsonObject& invoice, qint64 created) {
    return {{"id", newId("ch")},
            {"object", "charge"},
            {"customer", invoice["customer"]},
            {"invoice", invoice["id"]},
            {"payment_intent", newId("pi")},
            {"amount", invoice["amount_due"]},
            {"amount_captured", invoice["amount_due"]},
            {"currency", invoice["currency"]},
            {"created", created}};
}

QJsonObject makePaymentIntent(const QJsonObject& charge) {
    return {{"id", charge["payment_intent"]}, {"object", "payment_intent"},    {"customer", charge["customer"]},
            {"invoice", charge["invoice"]},   {"latest_charge", charge["id"]}, {"amount", charge["amount"]},
            {"currency", charge["currency"]}, {"created", charge["created"]}};
}

QJsonObject makeRefund(const QJsonObject& charge, qint64 created) {
    return {{"id", newId("re")},          {"object", "refund"},
            {"charge", charge["id"]},     {"payment_intent", charge["payment_intent"]},
            {"amount", charge["amount"]}, {"currency", charge["currency"]},
            {"created", created}};
}

QJsonObject makeDispute(const QJsonObject& charge, qint64 created) {
    return merged(makeRefund(charge, created), {{"id", newId("du")}, {"object", "dispute"}});
}

QJsonObject makeEvent(const QString& type, const QJsonObject& object, qint64 created, const QJsonObject& previous) {
    QJsonObject data{{"object", object}};
    if (!previous.isEmpty()) {
        data["previous_attributes"] = previous;
    }
    return {{"id", newId("evt")}, {"object", "event"}, {"type", type}, {"created", created}, {"data", data}};
}

} // namespace readerdesk::sandbox
