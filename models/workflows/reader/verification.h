#pragma once

#include "models/workflows/reader/look_up.h"

namespace readerdesk::workflows {

/// Fills in `facts.stripe`, sending the requests that do not depend on one another together. It throws only if the
/// subscriptions cannot be read; any other request that fails leaves a sentence in `gaps`.
void verifyFacts(Context& context, ReaderFacts& facts, Depth depth);

/// Reads the subscriptions of other Stripe customers with the reader's email address. A failure leaves a gap.
void lookForSameEmail(Context& context, ReaderFacts& facts);

/// Looks for the events behind these changes, so that each can be given its cause.
void searchForCauses(Context& context, ReaderFacts& facts, const QList<Change>& changes);

} // namespace readerdesk::workflows
