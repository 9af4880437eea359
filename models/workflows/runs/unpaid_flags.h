#pragma once

#include "models/domain/repair/sides.h"
#include "models/workflows/session/context.h"

// A flag names no subscription, so one that should be off is found only by asking about its reader's customers.
namespace readerdesk::workflows {

struct UnpaidFlags {
    QList<Sides> differing; ///< Each with all that their customers have at Stripe
    QStringList checked;    ///< The subscriptions that were read
};

/// Throws the refusal `wrong_account` if `accountKnown` is false and Stripe knows none of the first customers either.
UnpaidFlags checkFlags(Context& context, const ReaderIds& readerIds, bool accountKnown);

} // namespace readerdesk::workflows
