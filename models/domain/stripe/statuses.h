#pragma once

#include <QStringList>

namespace readerdesk {

/// Stripe's statuses of a subscription.
inline QStringList subscriptionStatuses() {
    return {"trialing", "active", "past_due", "unpaid", "paused", "incomplete", "incomplete_expired", "canceled"};
}

} // namespace readerdesk
