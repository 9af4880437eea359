#pragma once

#include "models/domain/source/access.h"
#include "models/domain/source/ownership.h"

// Stripe's prices that no plan has. Whoever buys one gets no access.
namespace readerdesk {

struct StripePrice {
    QString id;
    QString productId;
    bool onSale = false; ///< Active, and for a subscription

    static StripePrice fromJson(const QJsonObject& json);
};

struct UnplannedPrice {
    QString id;
    bool ours = false; ///< A plan's price is of the same product
    bool onSale = false;

    // Live subscriptions that hold it.
    qint64 unserved = 0;  ///< No item of theirs has a plan
    qint64 leading = 0;   ///< A later item has one, which the site does not look at
    qint64 trailing = 0;  ///< An add-on, after an item that has one
    bool counted = false; ///< Stripe was asked
    bool more = false;    ///< It has more than were counted

    bool isUnsold() const { return ours && onSale && counted && !more && unserved + leading + trailing == 0; }
};

struct PriceSurvey {
    QList<UnplannedPrice> prices;
    QString whyUnlisted;  ///< Why Stripe's prices could not be listed to their end
    QString whyUncounted; ///< Why some prices' subscriptions were not counted

    QList<UnplannedPrice> paid() const;
    QList<UnplannedPrice> unsold() const;
    QList<UnplannedPrice> uncounted() const;
};

/// The prices worth asking Stripe about: first those of readers' parked events, then what our products have on sale.
QList<UnplannedPrice> unplannedPrices(const QStringList& parked, const QList<StripePrice>& listed,
                                      const Catalogue& catalogue);

/// Counts one subscription that holds the price. Another product's counts only if it is a reader's.
void countSubscription(UnplannedPrice& price, const StripeSubscription& subscription, bool isReaders,
                       const Catalogue& catalogue, const AccessRule& rule);

} // namespace readerdesk
