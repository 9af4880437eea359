#pragma once

#include "models/domain/reader/query.h"
#include "models/domain/source/ownership.h"
#include "models/workflows/session/context.h"

// From what a ticket holds to Stripe's customers.
namespace readerdesk::workflows {

struct Leads {
    QStringList customerIds;
    QHash<QString, StripeCustomer> customers; ///< Those of them that came whole
    QList<OwnerClues> clues;
    bool searched = false;     ///< By Stripe's search, which can lag an hour
    bool cannotSearch = false; ///< Stripe offers this account no search
    bool hasMore = false;

    void add(const Leads& other);
};

/// Any thread may call it. It throws as a request does.
Leads followAtStripe(const Context& context, const Query& query);

/// What a dispute or an older refund names in place of a customer.
std::optional<Query> paymentBehind(const QJsonObject& object);

} // namespace readerdesk::workflows
