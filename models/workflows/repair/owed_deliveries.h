#pragma once

#include "models/workflows/session/context.h"

namespace readerdesk::workflows {

/// The subscription events that Stripe is still retrying, on a site where one of them could undo a repair.
class OwedDeliveries {
public:
    /// Asks Stripe at most once a minute, and never on any other site. Call it before the reader is gathered.
    void refresh(Context& context);
    /// Sets each change's `openUntil`.
    void mark(Comparison& decided) const;

private:
    MaybeInstant m_readAt;
    bool m_complete = false;
    QHash<QString, Instant> m_newest; ///< By subscription and by customer
};

} // namespace readerdesk::workflows
