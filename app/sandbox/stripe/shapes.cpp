#include "app/sandbox/stripe/shapes.h"

#include "app/sandbox/resource.h"
#include "app/sandbox/stripe/objects.h"

#include <QJsonDocument>

namespace readerdesk::sandbox {
namespace {

bool isNewShape(const Rendering& how) {
    return how.version >= "2025-03-31";
}

QJsonObject withDefaults(const QJsonObject& object, const Rendering& how) {
    static const QJsonObject defaults = QJsonDocument::fromJson(sandboxResource("stripe-defaults.json")).object();
    QJsonObject base = defaults[object["object"].toString()].toObject();
    if (base.contains("livemode")) {
        base["livemode"] = how.live;
    }
    return merged(base, object);
}

QJsonObject takePeriod(QJsonObject& subscription) {
    QJsonObject period;
    for (const char* name : {"current_period_start", "current_period_end"}) {
        if (subscription.contains(name)) {
            period[name] = subscription.take(name);
        }
    }
    return period;
}

/// The legacy twin of a price, which subscriptions and their items still carry.
QJsonObject legacyPlan(const QJsonObject& price, const Rendering& how) {
    return withDefaults({{"id", price["id"]},
                         {"object", "plan"},
                         {"amount", price["unit_amount"]},
                         {"currency", price["currency"]},
                         {"interval", price["recurring"]["interval"]},
                         {"nickname", price["nickname"]},
                         {"product", price["product"]}},
                        how);
}

QJsonObject renderItems(const QJsonValue& items, const QJsonObject& period, const Rendering& how) {
    const QJsonArray all = items["data"].toArray();
    QJsonArray shown;
    for (qsizetype index = 0; index < std::min<qsizetype>(all.size(), how.embeddedItems); ++index) {
        shown << merged(render(all[index].toObject(), how), period);
    }
    const QString url = "/v1/subscription_items?subscription=" + all[0]["subscription"].toString();
    return merged(makeList(shown, shown.size() < all.size() || items["has_more"].toBool(), url),
                  {{"total_count", all.size()}});
}

void shapeSubscription(QJsonObject& subscription, const Rendering& how) {
    const QJsonObject period = isNewShape(how) ? takePeriod(subscription) : QJsonObject();
    const QJsonObject items = renderItems(subscription.value("items"), period, how);
    subscription["items"] = items;
    subscription["plan"] = items["total_count"] == 1 ? items["data"][0]["plan"] : QJsonValue();
}

void shapePriced(QJsonObject& item, const Rendering& how) {
    if (item.value("price").isObject()) {
        const QJsonObject price = render(item.value("price").toObject(), how);
        item["price"] = price;
        item["plan"] = legacyPlan(price, how);
    }
}

void shapeInvoiceLine(QJsonObject& line, const Rendering& how) {
    if (!isNewShape(how)) {
        shapePriced(line, how);
    } else if (line.contains("price")) {
        const QJsonValue price = line.take("price");
        line["pricing"] =
            QJsonObject{{"type", "price_details"},
                        {"price_details", QJsonObject{{"price", price["id"]}, {"product", price["product"]}}}};
        const QJsonObject details{{"subscription", line.take("subscription")},
                                  {"subscription_item", line.take("subscription_item")}};
        line["parent"] = QJsonObject{{"type", "subscription_item_details"}, {"subscription_item_details", details}};
    }
}

void shapeInvoice(QJsonObject& invoice, const Rendering& how) {
    QJsonArray lines;
    for (const QJsonValue line : invoice.value("lines")["data"].toArray()) {
        lines << render(line.toObject(), how);
    }
    invoice["lines"] = makeList(lines, false, "/v1/invoices/" + invoice.value("id").toString() + "/lines");
    if (!isNewShape(how)) {
        return;
    }
    for (const char* name : {"paid", "charge", "payment_intent"}) {
        invoice.remove(name);
    }
    if (const QJsonValue subscription = invoice.take("subscription"); subscription.isString()) {
        const QJsonObject details{{"subscription", subscription}, {"metadata", QJsonObject()}};
        invoice["parent"] = QJsonObject{{"type", "subscription_details"}, {"subscription_details", details}};
    }
}

QJsonObject renderPrevious(QJsonObject previous, const QJsonObject& subscription, const Rendering& how) {
    QJsonObject before = merged(subscription, previous);
    const bool periodMoved = isNewShape(how) && !takePeriod(previous).isEmpty();
    if (periodMoved || previous.contains("items")) {
        shapeSubscription(before, how);
        previous["items"] = before.value("items");
    }
    return previous;
}

void shapeEvent(QJsonObject& event, Rendering how) {
    how.version = event.value("api_version").toString(how.version);
    event["api_version"] = how.version;
    QJsonObject data = event.value("data").toObject();
    const QJsonObject subject = data.value("object").toObject();
    if (subject.isEmpty()) {
        return;
    }
    data["object"] = render(subject, how);
    if (subject["object"] == "subscription" && data.contains("previous_attributes")) {
        data["previous_attributes"] = renderPrevious(data.value("previous_attributes").toObject(), subject, how);
    }
    event["data"] = data;
}

} // namespace

QJsonObject render(const QJsonObject& object, const Rendering& how) {
    const QString kind = object["object"].toString();
    if (object["deleted"].toBool()) {
        return {{"id", object["id"]}, {"object", kind}, {"deleted", true}};
    }
    QJsonObject full = withDefaults(object, how);
    if (kind == "event") {
        shapeEvent(full, how);
    } else if (kind == "subscription") {
        shapeSubscription(full, how);
    } else if (kind == "subscription_item") {
        shapePriced(full, how);
    } else if (kind == "invoice") {
        shapeInvoice(full, how);
    } else if (kind == "line_item") {
        shapeInvoiceLine(full, how);
    } else if ((kind == "charge" || kind == "payment_intent") && isNewShape(how)) {
        full.remove("invoice");
    }
    return full;
}

} // namespace readerdesk::sandbox
