#include "models/domain/pipeline/unplanned_prices.h"

#include <QSet>
#include <algorithm>

namespace readerdesk {
namespace {

template <typename Test>
QList<UnplannedPrice> pricesWhere(QList<UnplannedPrice> prices, Test test) {
    prices.removeIf([&](const UnplannedPrice& price) { return !test(price); });
    return prices;
}

} // namespace

StripePrice StripePrice::fromJson(const QJsonObject& json) {
    return {json["id"].toString(), referencedId(json["product"]),
            json["active"].toBool(true) && json["recurring"].isObject()};
}

QList<UnplannedPrice> PriceSurvey::paid() const {
    return pricesWhere(prices, [](const UnplannedPrice& price) { return price.unserved > 0; });
}

QList<UnplannedPrice> PriceSurvey::unsold() const {
    return pricesWhere(prices, [](const UnplannedPrice& price) { return price.isUnsold(); });
}

QList<UnplannedPrice> PriceSurvey::uncounted() const {
    return pricesWhere(prices, [](const UnplannedPrice& price) { return !price.counted; });
}

QList<UnplannedPrice> unplannedPrices(const QStringList& parked, const QList<StripePrice>& listed,
                                      const Catalogue& catalogue) {
    QSet<QString> ourProducts;
    QHash<QString, StripePrice> byId;
    for (const StripePrice& price : listed) {
        byId.insert(price.id, price);
        if ((catalogue.byPrice(price.id) && !price.productId.isEmpty()) ||
            catalogue.hasPlanOfProduct(price.productId)) {
            ourProducts.insert(price.productId);
        }
    }
    QStringList ids = parked;
    for (const StripePrice& price : listed) {
        if (price.onSale && ourProducts.contains(price.productId)) {
            ids.append(price.id);
        }
    }
    ids.removeDuplicates();
    QList<UnplannedPrice> prices;
    for (const QString& id : std::as_const(ids)) {
        if (const StripePrice price = byId.value(id);
            !catalogue.byPrice(id) && !catalogue.otherProducts.contains(price.productId)) {
            prices.append({.id = id, .ours = ourProducts.contains(price.productId), .onSale = price.onSale});
        }
    }
    return prices;
}

void countSubscription(UnplannedPrice& price, const StripeSubscription& subscription, bool isReaders,
                       const Catalogue& catalogue, const AccessRule& rule) {
    if (!rule.statuses.contains(subscription.status) || !(price.ours || isReaders) ||
        catalogue.isAnothers(subscription)) {
        return;
    }
    if (!catalogue.plannedItem(subscription)) {
        ++price.unserved;
    } else if (subscription.items.first().priceId == price.id) {
        ++price.leading;
    } else {
        ++price.trailing;
    }
}

} // namespace readerdesk
