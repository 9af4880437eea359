#pragma once

#include "app/sandbox/world.h"

// Large worlds for benchmarks, written straight to both sides with no deliveries and no outbox rows.
namespace readerdesk::sandbox {

/// Adds readers named bulkN@example.test, each with a price_digital subscription that began 1 to 29 days ago and on
/// which the site and Stripe agree. It makes no events. Returns the subscriptions' ids.
QStringList addSubscribersInBulk(World& world, int count);

/// Adds invoice.paid events at Stripe for the given subscriptions in turn, evenly spread from `oldest` to `newest`.
/// A site that logs has a full-sized, handled row for each if `recorded`. Returns their ids, oldest first.
QStringList addEventsInBulk(World& world, const QStringList& subscriptions, int count, Ago oldest, Ago newest,
                            bool recorded = true);

} // namespace readerdesk::sandbox
