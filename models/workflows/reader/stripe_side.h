#pragma once

#include "models/domain/reader/facts.h"
#include "models/workflows/session/context.h"

namespace readerdesk::workflows {

/// Throws the refusal `wrong_mode` unless the key is of the mode of this database and of this reader's events.
void requireReadersMode(Context& context, const StoredFacts& stored);

/// The reader's own Stripe customers, and any other that one of their subscriptions was seen under.
QStringList customersOf(const StoredFacts& stored);

/// All of a reader's subscriptions at Stripe. Call it after reading `stored`: the other order could revive someone who
/// has just cancelled. Throws the refusal `wrong_account` if Stripe knows nothing of them.
StripeFacts readStripeSubscriptions(Context& context, const StoredFacts& stored);

/// Customers with a subscription whose metadata names the reader. Any thread may call it.
QStringList customersNamingReader(const Context& context, const Reader& reader);

/// Reads further customers' subscriptions, and sorts them into the reader's own and the unlinked.
void addCustomers(Context& context, const StoredFacts& stored, QStringList customerIds, StripeFacts& facts);

} // namespace readerdesk::workflows
