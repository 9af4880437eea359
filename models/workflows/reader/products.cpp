#include "models/workflows/reader/products.h"

namespace readerdesk::workflows {

bool Products::isUnrelated(const StripeSubscription& subscription) {
    if (m_catalogue.isAnothers(subscription)) {
        return true;
    }
    // With no plans, nothing says which products are the site's.
    return !m_catalogue.plans.isEmpty() && !subscription.items.isEmpty() && !m_catalogue.plannedItem(subscription) &&
           std::ranges::none_of(subscription.items, [this](const StripeItem& item) { return isOurs(item.productId); });
}

bool Products::isOurs(const QString& productId) {
    if (productId.isEmpty() || m_catalogue.hasPlanOfProduct(productId)) {
        return true;
    }
    if (!m_known.contains(productId)) {
        bool planned = false;
        m_known.insert(productId, true); // If Stripe fails, it is not asked again
        m_stripe->forEachPage("/v1/prices", {{"product", productId}}, [&](const stripe::Page& page) {
            planned = std::ranges::any_of(page.objects, [&](const QJsonObject& price) {
                return referencedId(price["product"]) == productId && m_catalogue.byPrice(price["id"].toString());
            });
            return !planned;
        });
        m_known.insert(productId, planned);
    }
    return m_known[productId];
}

} // namespace readerdesk::workflows
