#pragma once

#include "models/workflows/session/context.h"

namespace readerdesk::workflows {

/// Tells the site's products from whatever else its Stripe account sells. It asks Stripe about each product once.
class Products {
public:
    Products(const stripe::Api& stripe, Catalogue catalogue) : m_stripe(&stripe), m_catalogue(std::move(catalogue)) {}

    /// Whether no plan's price or product leads to anything in it. Throws if Stripe cannot say.
    bool isUnrelated(const StripeSubscription& subscription);

private:
    bool isOurs(const QString& productId);

    const stripe::Api* m_stripe;
    Catalogue m_catalogue;
    QHash<QString, bool> m_known;
};

} // namespace readerdesk::workflows
