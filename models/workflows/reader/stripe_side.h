#pragma once

#include "models/domain/reader/facts.h"
#include "models/workflows/session/context.h"

namespace readerdesk::workflows {

/// The reader's own Stripe customers, and any other that one of their subscriptions was seen under.
QStringList customersOf(const StoredFacts& stored);

/// All of a reader's subscriptions, under their own customers and these `further` ones. Throws the refusal
/// `wrong_account` if Stripe knows nothing of them.
StripeFacts readStripeSubscriptions(Context& context, const StoredFacts& stored, const QStringList& further);

/// Adds subscriptions to `facts`, as the reader's own, as unlinked, or not at all.
void sortByOwner(Context& context, const StoredFacts& stored, const QList<StripeSubscription>& subscriptions,
                 StripeFacts& facts);

} // namespace readerdesk::workflows
