#include "models/domain/stripe/payments.h"

#include "models/core/text.h"

#include <QJsonArray>
#include <QUrl>

namespace readerdesk {
namespace {

/// An agent clicks these and sends them on, so nothing but a web page will do.
QString webLinkIn(const QJsonValue& value) {
    const QUrl url(value.toString(), QUrl::StrictMode);
    return url.scheme() == u"https" && !url.host().isEmpty() ? QString(url.toEncoded()) : QString();
}

/// Bounded, so that sums of them cannot overflow.
qint64 amountIn(const QJsonValue& value) {
    constexpr qint64 most = 1'000'000'000'000;
    return std::clamp(value.toInteger(), -most, most);
}

qint64 sumOfAmounts(const QJsonValue& list) {
    qint64 sum = 0;
    for (const QJsonValue each : list.toArray()) {
        sum += amountIn(each["amount"]);
    }
    return sum;
}

void readInvoiceLines(StripeInvoice& invoice, const QJsonArray& lines) {
    for (const QJsonValue line : lines) {
        if (amountIn(line["amount"]) < 0) {
            continue; // It gives unused time back.
        }
        const QJsonValue price =
            line["price"].isUndefined() ? line["pricing"]["price_details"]["price"] : line["price"];
        invoice.priceIds.append(referencedId(price));
        invoice.seats = std::max(invoice.seats, line["quantity"].toInteger());
        const Period period{instantFromJson(line["period"]["start"]), instantFromJson(line["period"]["end"])};
        if (period.start && period.end > period.start) {
            invoice.period = {std::min(invoice.period.start.value_or(*period.start), *period.start),
                              std::max(invoice.period.end, period.end)};
        }
    }
    invoice.priceIds = distinct(invoice.priceIds);
}

QStringList couponsIn(const QJsonObject& invoice) {
    QStringList names;
    for (const QJsonValue discount : invoice["discounts"].toArray() + invoice["discount"]) {
        const QJsonValue coupon = discount["coupon"].isUndefined() ? discount["source"]["coupon"] : discount["coupon"];
        names.append(coupon["name"].toString(referencedId(coupon)));
    }
    return distinct(names);
}

QStringList paymentsIn(const QJsonObject& invoice) {
    QStringList ids = {referencedId(invoice["payment_intent"]), referencedId(invoice["charge"])};
    for (const QJsonValue each : invoice["payments"]["data"].toArray()) {
        ids << referencedId(each["payment"]["payment_intent"]) << referencedId(each["payment"]["charge"]);
    }
    return distinct(ids);
}

std::optional<qint64> totalOf(const QJsonObject& invoice) {
    for (const char* field : {"total", "amount_due", "amount_paid"}) {
        if (invoice[field].isDouble()) {
            return amountIn(invoice[field]);
        }
    }
    return std::nullopt;
}

template <typename T, typename Test>
const T* firstWhere(const QList<T>& list, Test test) {
    const auto found = std::ranges::find_if(list, test);
    return found == list.end() ? nullptr : &*found;
}

} // namespace

PaymentMethod PaymentMethod::fromJson(const QJsonObject& json) {
    const QString type = json["type"].toString();
    return {json["id"].toString(), type, json[type]["brand"].toString(), json[type]["last4"].toString(),
            instantFromJson(json["created"])};
}

StripeInvoice StripeInvoice::fromJson(const QJsonObject& json) {
    StripeInvoice invoice{
        .id = json["id"].toString(),
        .number = json["number"].toString(),
        .receiptNumber = json["receipt_number"].toString(),
        .customerId = referencedId(json["customer"]),
        .subscriptionId = subscriptionNamedBy(json),
        .status = json["status"].toString(json["paid"].toBool() ? "paid" : ""),
        .billingReason = json["billing_reason"].toString(),
        .isSent = json["collection_method"].toString() == u"send_invoice",
        .advancesItself = json["auto_advance"].toBool(),
        .attempts = json["attempt_count"].toInteger(),
        .currency = json["currency"].toString(),
        .total = totalOf(json),
        .remaining = amountIn(json[json["amount_remaining"].isDouble() ? "amount_remaining" : "amount_due"]),
        .discount = sumOfAmounts(json["total_discount_amounts"]),
        .tax = sumOfAmounts(json[json["total_taxes"].isArray() ? "total_taxes" : "total_tax_amounts"]),
        .coupons = couponsIn(json),
        .created = instantFromJson(json["created"]),
        .paidAt = instantFromJson(json["status_transitions"]["paid_at"]),
        .dueAt = instantFromJson(json["due_date"]),
        .nextAttempt = instantFromJson(json["next_payment_attempt"]),
        .link = webLinkIn(json["hosted_invoice_url"]),
        .paymentIds = paymentsIn(json)};
    // Credit is a negative balance.
    if (const qint64 before = amountIn(json["starting_balance"]); before < 0 && json["ending_balance"].isDouble()) {
        invoice.fromCredit = std::clamp<qint64>(amountIn(json["ending_balance"]) - before, 0, -before);
    }
    readInvoiceLines(invoice, json["lines"]["data"].toArray());
    return invoice;
}

StripeCharge StripeCharge::fromJson(const QJsonObject& json) {
    StripeCharge charge{.id = json["id"].toString(),
                        .customerId = referencedId(json["customer"]),
                        .invoiceId = referencedId(json["invoice"]),
                        .paymentIntentId = referencedId(json["payment_intent"]),
                        .status = json["status"].toString(),
                        .amount = amountIn(json["amount"]),
                        .amountRefunded = amountIn(json["amount_refunded"]),
                        .currency = json["currency"].toString(),
                        .created = instantFromJson(json["created"]),
                        .disputed = json["disputed"].toBool(),
                        .refunded = json["refunded"].toBool() || json["amount_refunded"].toInteger() > 0,
                        .method = PaymentMethod::fromJson(json["payment_method_details"].toObject()),
                        .receiptNumber = json["receipt_number"].toString(),
                        .receiptLink = webLinkIn(json["receipt_url"])};
    charge.method.id = referencedId(json["payment_method"]);
    if (charge.status == u"failed") {
        charge.declineCode = json["outcome"]["reason"].toString(json["failure_code"].toString());
    }
    return charge;
}

bool StripeCharge::pays(const StripeInvoice& invoice) const {
    return invoiceId == invoice.id || invoice.paymentIds.contains(id) || invoice.paymentIds.contains(paymentIntentId);
}

StripeIntent StripeIntent::fromJson(const QJsonObject& json) {
    const QJsonValue error = json["last_payment_error"];
    return {json["id"].toString(), json["status"].toString(), json["next_action"]["type"].toString(),
            error["decline_code"].toString(error["code"].toString())};
}

StripeReversal StripeReversal::fromJson(const QJsonObject& json) {
    return {json["id"].toString(),           referencedId(json["charge"]), json["status"].toString(),
            json["reason"].toString(),       amountIn(json["amount"]),     json["currency"].toString(),
            instantFromJson(json["created"])};
}

StripeSchedule StripeSchedule::fromJson(const QJsonObject& json) {
    const QJsonValue phase = json["phases"][0];
    return {json["id"].toString(), json["status"].toString(), instantFromJson(phase["start_date"]),
            referencedId(phase["items"][0]["price"])};
}

const StripeCharge* Money::lastChargeOf(const StripeInvoice& invoice) const {
    return firstWhere(charges, [&](const StripeCharge& each) { return each.pays(invoice); });
}

const StripeIntent* Money::intentOf(const StripeInvoice& invoice) const {
    return firstWhere(intents, [&](const StripeIntent& each) { return invoice.paymentIds.contains(each.id); });
}

const StripeInvoice* Money::invoiceOf(const StripeCharge& charge) const {
    return firstWhere(invoices, [&](const StripeInvoice& each) { return charge.pays(each); });
}

} // namespace readerdesk
