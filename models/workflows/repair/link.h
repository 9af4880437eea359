#pragma once

#include "models/workflows/session/guards.h"

namespace readerdesk::workflows {

struct CustomerProfile {
    StripeCustomer customer;
    QList<StripeSubscription> subscriptions;
};

struct LinkPlan {
    enum class Direction { Link, Unlink };

    Direction direction = Direction::Link;
    Reader reader;
    Catalogue catalogue;
    QList<CustomerProfile> current; ///< The reader's other Stripe customers
    CustomerProfile other;
    bool alreadyDone = false;
    QStringList warnings;
    std::optional<Failure> blocked; ///< Why this login could not apply it
};

/// Throws the refusal `another_readers_customer`.
LinkPlan previewLink(Context& context, LinkPlan::Direction direction, const QString& query, const QString& customer);

/// Writes our ledger only. Access follows with the next reconciliation.
void applyLink(Context& context, const LinkPlan& plan, const Approval& approval);

} // namespace readerdesk::workflows
