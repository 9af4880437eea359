#pragma once

#include "models/core/names.h"

namespace readerdesk {

enum class Cause {
    Healthy,
    NeverSubscribed,
    SubscriptionEnded,
    PaymentFailed,
    EventMissing,
    EventUnprocessed,
    EventNotSent,
    EventFailed,
    EventIgnored,
    EventNoEffect,
    OutOfOrder,
    ChangedOutsideBilling,
    Drift,
    UnknownPlan,
    UnlinkedCustomer,
    NeedsDecision,
    Unverified,
};

constexpr Name nameOf(Cause value) {
    using enum Cause;
    switch (value) {
    case Healthy: return {"healthy", "Healthy"};
    case NeverSubscribed: return {"never_subscribed", "Never subscribed"};
    case SubscriptionEnded: return {"subscription_ended", "Subscription ended"};
    case PaymentFailed: return {"payment_failed", "Payment failed"};
    case EventMissing: return {"event_missing", "Event not delivered"};
    case EventUnprocessed: return {"event_unprocessed", "Event never finished"};
    case EventNotSent: return {"event_not_sent", "Event not sent"};
    case EventFailed: return {"event_failed", "Event failed"};
    case EventIgnored: return {"event_ignored", "Event ignored"};
    case EventNoEffect: return {"event_no_effect", "Event had no effect"};
    case OutOfOrder: return {"out_of_order", "Events out of order"};
    case ChangedOutsideBilling: return {"changed_outside_billing", "Changed outside the site"};
    case Drift: return {"drift", "No evidence left"};
    case UnknownPlan: return {"unknown_plan", "Price without a plan"};
    case UnlinkedCustomer: return {"unlinked_customer", "Paid under another customer"};
    case NeedsDecision: return {"needs_decision", "Needs a decision"};
    case Unverified: return {"unverified", "Not verified"};
    }
    return {};
}

} // namespace readerdesk
