#pragma once

#include "models/domain/reader/facts.h"
#include "models/workflows/session/context.h"

// Stripe's customers who may be the reader, and whom the site does not have as theirs. Any thread may call these.
namespace readerdesk::workflows {

struct OtherCustomers {
    QStringList ids; ///< The likeliest first
    QHash<QString, Tie> ties;
    QList<StripeSubscription> subscriptions;
    QList<StripeSubscription> otherProducts;
    QList<Gap> gaps;
};

/// Those that the ticket names, that have the reader's address, or whose subscriptions' metadata names the reader.
/// Unless `thorough`, one request does for the reader, and finds only their address as it is spelled.
OtherCustomers findOtherCustomers(const Context& context, const Reader& reader, const QList<Query>& mentions,
                                  bool thorough);

/// Adds the subscriptions of those not `read` yet. If `rationed`, of the first few only.
OtherCustomers withSubscriptions(const Context& context, OtherCustomers others, const QStringList& read,
                                 const Catalogue& catalogue, bool rationed);

} // namespace readerdesk::workflows
