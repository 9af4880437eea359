#pragma once

#include "models/domain/reader/facts.h"
#include "models/workflows/session/context.h"

// Telling a wrong key from a reader whose customer is in another mode or account.
namespace readerdesk::workflows {

/// Throws the refusal `wrong_mode` unless the key is of this database's mode. A test key also cannot speak for a reader
/// whose events are all live.
void requireReadersMode(Context& context, const StoredFacts& stored);

/// Notes where that is which Stripe did not know. Throws a refusal if it knows nothing of the reader, unless a live
/// site's tests left them behind.
void placeWhatIsUnknown(Context& context, const StoredFacts& stored, bool sawSubscription, StripeFacts& facts);

enum class Testimony { ForKey, AgainstKey, None };

/// What it says of the key's account whether Stripe knows this reader's customer. A test's leftover says nothing.
Testimony testimonyOf(Context& context, const Reader& reader);

} // namespace readerdesk::workflows
