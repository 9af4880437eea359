#include "app/sandbox/till.h"

namespace readerdesk::sandbox {

QString Till::bill(const Subscription& subscription, Ago ago, const QJsonObject& fields) {
    StripeSimulator& stripe = m_world->stripe();
    const QJsonObject untried{
        {"attempt_count", 0}, {"attempted", false}, {"auto_advance", true}, {"next_payment_attempt", QJsonValue()}};
    const QJsonObject invoice = makeInvoice(stripe.object(subscription.id), m_world->unixTime(ago), false);
    QString id = stripe.put(merged(merged(invoice, untried), fields));
    stripe.update(subscription.id, {{"latest_invoice", id}});
    return id;
}

QString Till::putIntent(const QString& invoice, const QJsonObject& fields) {
    const QJsonObject billed = m_world->stripe().object(invoice);
    QString id = billed["payment_intent"].toString(newId("pi"));
    m_world->stripe().put(merged({{"id", id},
                                  {"object", "payment_intent"},
                                  {"customer", billed["customer"]},
                                  {"invoice", invoice},
                                  {"amount", billed["amount_due"]},
                                  {"currency", billed["currency"]},
                                  {"created", billed["created"]}},
                                 fields));
    m_world->stripe().update(
        invoice, {{"payment_intent", id}, {"attempted", true}, {"attempt_count", billed["attempt_count"].toInt() + 1}});
    return id;
}

QString Till::attempt(const QString& invoice, Ago ago, const Attempt& how) {
    static const QHash<QString, QString> intentStatuses{
        {"failed", "requires_payment_method"}, {"pending", "processing"}, {"succeeded", "succeeded"}};
    StripeSimulator& stripe = m_world->stripe();
    const bool failed = how.status == "failed";
    const QJsonValue code = failed ? QJsonValue(how.code) : QJsonValue();
    const QString intent = putIntent(
        invoice, {{"status", intentStatuses[how.status]},
                  {"last_payment_error", failed ? QJsonValue(QJsonObject{{"decline_code", code}}) : QJsonValue()}});
    QJsonObject charge = merged(makeCharge(stripe.object(invoice), m_world->unixTime(ago)),
                                {{"payment_intent", intent},
                                 {"status", how.status},
                                 {"paid", how.status == "succeeded"},
                                 {"failure_code", code},
                                 {"outcome", QJsonObject{{"reason", code}}}});
    if (!how.method.isEmpty()) {
        charge["payment_method"] = how.method["id"];
        charge["payment_method_details"] = how.method;
    }
    if (how.status == "succeeded") {
        charge["receipt_url"] = "https://receipts.example.test/" + intent;
    }
    QString id = stripe.put(charge);
    const QJsonValue retry =
        how.retryIn > Ago::zero() ? QJsonValue(m_world->unixTime(ago - how.retryIn)) : QJsonValue();
    const QJsonObject tried = stripe.update(invoice, {{"charge", id}, {"next_payment_attempt", retry}});
    if (failed) {
        m_world->emitEvent("invoice.payment_failed", tried, ago);
    }
    return id;
}

QString Till::pay(const QString& invoice, Ago ago, const QJsonObject& method) {
    const QJsonValue due = m_world->stripe().object(invoice).value("amount_due");
    QString charge = due.toInteger() > 0 ? attempt(invoice, ago, {.status = "succeeded", .method = method}) : QString();
    m_world->emitEvent(
        "invoice.paid",
        m_world->stripe().update(invoice, {{"status", "paid"},
                                           {"paid", true},
                                           {"amount_paid", due},
                                           {"amount_remaining", 0},
                                           {"auto_advance", false},
                                           {"status_transitions", QJsonObject{{"paid_at", m_world->unixTime(ago)}}}}),
        ago);
    return charge;
}

void Till::await(const QString& invoice, const QString& action) {
    putIntent(invoice, {{"status", "requires_action"}, {"next_action", QJsonObject{{"type", action}}}});
}

QJsonObject Till::saveCard(const Reader& reader, Ago ago, const QString& lastFour) {
    QJsonObject card{{"id", newId("pm")},
                     {"object", "payment_method"},
                     {"type", "card"},
                     {"customer", reader.stripeId},
                     {"created", m_world->unixTime(ago)},
                     {"card", QJsonObject{{"brand", "mastercard"}, {"last4", lastFour}}}};
    m_world->stripe().put(card);
    return card;
}

QJsonObject Till::bankAccount() {
    return {{"id", newId("pm")}, {"type", "sepa_debit"}, {"sepa_debit", QJsonObject{{"last4", "3000"}}}};
}

Subscription Till::paying(const Reader& reader, Ago ago, const SubscribeOptions& options) {
    Subscription subscription = m_world->subscribe(reader, ago, options);
    pay(bill(subscription, ago), ago - 3 * second);
    return subscription;
}

std::pair<Subscription, QString> Till::renewed(const Reader& reader, Ago ago, const QJsonObject& fields) {
    const Subscription subscription = paying(reader, ago + month);
    m_world->turnPeriod(subscription);
    return {subscription, bill(subscription, ago, fields)};
}

std::pair<Subscription, QString> Till::overdue(const Reader& reader, Ago ago, const Attempt& how) {
    const auto [subscription, invoice] = renewed(reader, ago);
    attempt(invoice, ago - hour, how);
    m_world->change(subscription, ago - hour - second, {{"status", "past_due"}});
    return {subscription, invoice};
}

} // namespace readerdesk::sandbox
