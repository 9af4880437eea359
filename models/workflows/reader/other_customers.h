#pragma once

#include "models/domain/reader/facts.h"
#include "models/workflows/session/context.h"

namespace readerdesk::workflows {

struct OtherCustomers {
    QList<StripeSubscription> subscriptions;
    QList<Gap> gaps;
};

/// The subscriptions of Stripe customers, but for those already `read`, who have the reader's address or whose
/// subscriptions' metadata names the reader. If `rationed`, of the newest few only. Any thread may call it.
OtherCustomers readOtherCustomers(const Context& context, const Reader& reader, const QStringList& read, bool rationed);

} // namespace readerdesk::workflows
