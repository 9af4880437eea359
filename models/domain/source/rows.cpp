#include "models/domain/source/rows.h"

#include <QMap>

namespace readerdesk {

QString Reader::name() const {
    if (id.isEmpty()) {
        return customerId;
    }
    if (!email.isEmpty()) {
        return email;
    }
    return title.isEmpty() ? id.text() : title;
}

Catalogue Catalogue::of(const QList<Plan>& plans, bool needsPlan) {
    const auto isItsPrice = [](const Plan& plan) { return plan.id == plan.priceId; };
    return {.plans = plans, .anyPrice = !needsPlan && std::ranges::all_of(plans, isItsPrice)};
}

void Catalogue::learnPriceNames(const QList<StripeSubscription>& subscriptions) {
    for (const StripeSubscription& subscription : subscriptions) {
        for (const StripeItem& item : subscription.items) {
            if (!item.priceName.isEmpty()) {
                priceNames[item.priceId] = item.priceName;
            }
        }
    }
}

QString Catalogue::planIdOf(const QString& priceId) const {
    if (anyPrice) {
        return priceId;
    }
    const Plan* plan = byPrice(priceId);
    return plan ? plan->id : QString();
}

const Plan* Catalogue::byId(const QString& id) const {
    const auto found = std::ranges::find(plans, id, &Plan::id);
    return found == plans.end() ? nullptr : &*found;
}

const Plan* Catalogue::byPrice(const QString& priceId) const {
    const auto found = std::ranges::find(plans, priceId, &Plan::priceId);
    return found == plans.end() || priceId.isEmpty() ? nullptr : &*found;
}

const StripeItem* Catalogue::plannedItem(const StripeSubscription& subscription) const {
    const auto found = std::ranges::find_if(subscription.items,
                                            [&](const StripeItem& item) { return !planIdOf(item.priceId).isEmpty(); });
    return found == subscription.items.end() ? nullptr : &*found;
}

bool Catalogue::isAnothers(const StripeSubscription& subscription) const {
    const auto isListed = [&](const StripeItem& item) { return otherProducts.contains(item.productId); };
    return !subscription.items.isEmpty() && std::ranges::all_of(subscription.items, isListed) &&
           (anyPrice || !plannedItem(subscription));
}

bool Catalogue::hasPlanOfProduct(const QString& productId) const {
    return !productId.isEmpty() && std::ranges::count(plans, productId, &Plan::productId) > 0;
}

QString Catalogue::planName(const QString& planId) const {
    const Plan* plan = byId(planId);
    if (plan && !plan->name.isEmpty()) {
        return plan->name;
    }
    // An id that leads to no plan says something only where it is a price, or the site's own name for one.
    return anyPrice ? priceNames.value(planId, planId) : QString();
}

QString Catalogue::planName(const StripeSubscription& subscription) const {
    if (const StripeItem* item = plannedItem(subscription)) {
        return planName(planIdOf(item->priceId));
    }
    return subscription.items.value(0).priceId;
}

Period Catalogue::periodOf(const StripeSubscription& subscription) const {
    const StripeItem* item = plannedItem(subscription);
    return item ? item->period : subscription.period();
}

QJsonObject SubscriptionState::toJson() const {
    const auto exact = [](MaybeInstant instant) {
        return instant && *instant != fromUnix(toUnix(*instant)) ? QJsonValue(preciseText(*instant)) : isoJson(instant);
    };
    return {{"status", status},
            {"plan_id", planId},
            {"current_period_start", exact(period.start)},
            {"current_period_end", exact(period.end)},
            {"cancel_at_period_end", cancelAtPeriodEnd},
            {"canceled_at", exact(canceledAt)}};
}

SubscriptionState SubscriptionState::fromJson(const QJsonObject& json) {
    return {.status = json["status"].toString(),
            .planId = json["plan_id"].toVariant().toString(),
            .period = {instantFromJson(json["current_period_start"]), instantFromJson(json["current_period_end"])},
            .cancelAtPeriodEnd = json["cancel_at_period_end"].toBool(),
            .canceledAt = instantFromJson(json["canceled_at"])};
}

bool OutboxRow::changesSubscription() const {
    return effect == Effect::Started || effect == Effect::Updated || effect == Effect::Canceled;
}

void linkStartedRows(QList<OutboxRow>& outbox, const QList<WebhookRow>& webhooks, const QList<SubscriptionRow>& rows) {
    QMultiMap<Instant, const StripeEvent*> creations;
    for (const WebhookRow& webhook : webhooks) {
        if (webhook.event.createsSubscription() && webhook.outcome == Outcome::Handled) {
            creations.insert(webhook.at(), &webhook.event);
        }
    }
    QHash<QString, QString> rowIdOf;
    for (const SubscriptionRow& row : rows) {
        rowIdOf.insert(row.stripeId, row.id);
    }
    for (OutboxRow& started : outbox) {
        if (started.effect != OutboxRow::Effect::Started || !started.eventId.isEmpty()) {
            continue;
        }
        // Once its row has been deleted, only the time is left to match by.
        const bool rowExists = std::ranges::find(rows, started.subject, &SubscriptionRow::id) != rows.end();
        for (const StripeEvent* event : creations.values(started.eventTime)) {
            if (rowIdOf.value(event->subscriptionId) == (rowExists ? started.subject : QString())) {
                started.eventId = event->id;
            }
        }
    }
}

} // namespace readerdesk
