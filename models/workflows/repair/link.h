#pragma once

#include "models/domain/repair/change.h"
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
    QList<Change> changes;    ///< Of an unlink: it ends what the link gave, and gives back what that kept out
    bool keepsAccess = false; ///< After an unlink
    bool alreadyDone = false;
    QStringList warnings;
    std::optional<Failure> blocked; ///< Why this login could not apply it
};

/// Throws the refusal `another_readers_customer`.
LinkPlan previewLink(Context& context, LinkPlan::Direction direction, const QString& query, const QString& customer);

/// A link writes our ledger only, and access follows with the next reconciliation. An unlink makes its changes too, or
/// throws `changed_meanwhile`.
void applyLink(Context& context, const LinkPlan& plan, const Approval& approval);

} // namespace readerdesk::workflows
