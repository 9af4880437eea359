#include "models/domain/stripe/objects.h"

#include <QJsonArray>

namespace readerdesk {
namespace {

Period periodIn(const QJsonObject& json) {
    return {instantFromJson(json["current_period_start"]), instantFromJson(json["current_period_end"])};
}

int lifecycleRank(const StripeEvent& event) {
    if (event.createsSubscription()) {
        return 0;
    }
    return event.deletesSubscription() ? 2 : 1;
}

/// Whether `later` says that it changed the very values that `earlier` shows.
bool continuesFrom(const StripeEvent& later, const StripeEvent& earlier) {
    const QJsonObject previous = later.previousAttributes();
    const QJsonObject state = earlier.object();
    const QStringList names = previous.keys();
    return !names.isEmpty() && std::ranges::all_of(names, [&](const QString& name) {
        // Nested objects are listed only in part, so they prove nothing either way.
        // A stored event's digest leaves out what is null.
        return previous[name].isObject() || previous[name] == state[name] ||
               (previous[name].isNull() && !state.isEmpty() && !state.contains(name));
    }) && std::ranges::any_of(names, [&](const QString& name) { return !previous[name].isObject(); });
}

} // namespace

QString referencedId(const QJsonValue& reference) {
    return reference.isObject() ? reference["id"].toString() : reference.toString();
}

QString subscriptionNamedBy(const QJsonObject& object) {
    const QString direct = referencedId(object["subscription"]);
    return direct.isEmpty() ? referencedId(object["parent"]["subscription_details"]["subscription"]) : direct;
}

StripeItem StripeItem::fromJson(const QJsonObject& json, const Period& subscriptionPeriod) {
    // Before prices existed, an item had a plan, whose id is a price id today.
    const QJsonValue price = json["price"].isObject() || json["price"].isString() ? json["price"] : json["plan"];
    const Period own = periodIn(json);
    const QString nickname = price["nickname"].toString();
    return {referencedId(price), referencedId(price["product"]), own.end ? own : subscriptionPeriod,
            nickname.isEmpty() ? price["lookup_key"].toString() : nickname};
}

StripeSubscription StripeSubscription::fromJson(const QJsonObject& json) {
    StripeSubscription subscription{.id = json["id"].toString(),
                                    .customerId = referencedId(json["customer"]),
                                    .status = json["status"].toString(),
                                    .created = instantFromJson(json["created"]),
                                    .topLevelPeriod = periodIn(json),
                                    .moreItems = json["items"]["has_more"].toBool(),
                                    .cancelAtPeriodEnd = json["cancel_at_period_end"].toBool(),
                                    .cancelAt = instantFromJson(json["cancel_at"]),
                                    .canceledAt = instantFromJson(json["canceled_at"]),
                                    .endedAt = instantFromJson(json["ended_at"]),
                                    .trialEnd = instantFromJson(json["trial_end"]),
                                    .cancellationReason = json["cancellation_details"]["reason"].toString(),
                                    .collectionPaused = json["pause_collection"].isObject(),
                                    .paymentMethodId = referencedId(json["default_payment_method"]),
                                    .whenTrialLacksMethod =
                                        json["trial_settings"]["end_behavior"]["missing_payment_method"].toString(),
                                    .metadata = json["metadata"].toObject()};
    if (const QJsonValue pending = json["pending_update"]; pending.isObject()) {
        subscription.pendingUpdate = {referencedId(pending["subscription_items"][0]["price"]),
                                      instantFromJson(pending["expires_at"])};
    }
    const QJsonArray items = json["items"]["data"].toArray();
    for (const auto& item : items) {
        subscription.items.append(StripeItem::fromJson(item.toObject(), subscription.topLevelPeriod));
    }
    return subscription;
}

bool StripeSubscription::hasEnded() const {
    return status == u"canceled" || status == u"incomplete_expired";
}

MaybeInstant StripeSubscription::endTime() const {
    if (!hasEnded()) {
        return std::nullopt;
    }
    return endedAt ? endedAt : canceledAt;
}

Period StripeSubscription::period() const {
    return items.isEmpty() ? topLevelPeriod : items.first().period;
}

StripeCustomer StripeCustomer::fromJson(const QJsonObject& json) {
    return {.id = json["id"].toString(),
            .email = json["email"].toString(),
            .name = json["name"].toString(),
            .created = instantFromJson(json["created"]),
            .deleted = json["deleted"].toBool(),
            .metadata = json["metadata"].toObject()};
}

StripeEvent StripeEvent::fromJson(const QJsonObject& json) {
    const QJsonValue data = json["data"];
    const bool thin = !data["object"].isObject();
    const QJsonObject object = (thin ? json["related_object"] : data["object"]).toObject();
    StripeEvent event{.id = json["id"].toString(),
                      .type = json["type"].toString(),
                      .created = instantFromJson(json["created"]),
                      .apiVersion = json["api_version"].toString(),
                      .livemode = json["livemode"].isBool() ? std::optional(json["livemode"].toBool()) : std::nullopt,
                      .pendingWebhooks = json["pending_webhooks"].toInteger(),
                      .objectId = object["id"].toString(),
                      .customerId = referencedId(object["customer"]),
                      .payload = json,
                      .account = json["account"].toString()};
    const QString kind = object[thin ? "type" : "object"].toString();
    if (kind == u"customer" || (event.customerId.isEmpty() && event.objectId.startsWith(u"cus_"))) {
        event.customerId = event.objectId;
    } else if (event.customerId.isEmpty()) {
        event.customerId = referencedId(data["previous_attributes"]["customer"]);
    }
    event.subscriptionId = kind == u"subscription" ? event.objectId : subscriptionNamedBy(object);
    return event;
}

QJsonObject StripeEvent::object() const {
    return payload["data"]["object"].toObject();
}

QJsonObject StripeEvent::previousAttributes() const {
    return payload["data"]["previous_attributes"].toObject();
}

bool StripeEvent::changesSubscription() const {
    return createsSubscription() || deletesSubscription() || type == u"customer.subscription.updated";
}

bool StripeEvent::createsSubscription() const {
    return type == u"customer.subscription.created";
}

bool StripeEvent::deletesSubscription() const {
    return type == u"customer.subscription.deleted";
}

std::optional<StripeSubscription> StripeEvent::subscription() const {
    const QJsonObject body = object();
    if (!type.startsWith(u"customer.subscription.") || !body["status"].isString()) {
        return std::nullopt;
    }
    return StripeSubscription::fromJson(body);
}

bool happenedBefore(const StripeEvent& left, const StripeEvent& right) {
    return std::pair(left.created, lifecycleRank(left)) < std::pair(right.created, lifecycleRank(right));
}

bool directlyPrecedes(const StripeEvent& earlier, const StripeEvent& later) {
    return earlier.objectId == later.objectId && continuesFrom(later, earlier) && !continuesFrom(earlier, later);
}

Endpoint Endpoint::fromJson(const QJsonObject& json) {
    return {.id = json["id"].toString(),
            .url = json["url"].toString(),
            .enabled = json["status"].toString() == u"enabled",
            .enabledEvents = json["enabled_events"].toVariant().toStringList(),
            .apiVersion = json["api_version"].toString(),
            .livemode = json["livemode"].toBool()};
}

bool Endpoint::replaces(const Endpoint& other) const {
    // Stripe's guide to upgrading tells the two apart by a query.
    return enabled && !other.enabled && url.section('?', 0, 0) == other.url.section('?', 0, 0);
}

bool Endpoint::subscribesTo(const QString& type) const {
    return enabledEvents.contains(u"*") || enabledEvents.contains(type);
}

} // namespace readerdesk
