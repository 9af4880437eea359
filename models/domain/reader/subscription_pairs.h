#pragma once

#include "models/domain/reader/verdict.h"

namespace readerdesk {

/// One subscription on both sides. At least one of them has it.
struct SubscriptionPair {
    QString id;
    std::optional<StripeSubscription> atStripe;
    std::optional<SubscriptionRow> atSite;
    bool differs = false; ///< As the verdict's comparison has it
    bool isAnotherProduct = false;
};

struct CustomerSubscriptions {
    QString customerId;     ///< Empty for the rows that Stripe was not seen to have
    std::optional<Tie> tie; ///< Nothing for a customer that is the reader's for certain
    QList<SubscriptionPair> pairs;
};

/// The reader's own customers first. Within each, what differs comes first, then what is running, then the newest.
QList<CustomerSubscriptions> subscriptionsByCustomer(const ReaderFacts& facts, const Verdict& verdict);

} // namespace readerdesk
