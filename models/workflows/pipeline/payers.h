#pragma once

#include "models/domain/pipeline/traced_event.h"
#include "models/workflows/session/context.h"

#include <span>

// A dispute, a refund or a fraud warning names a payment and no customer. These fill the customer in.
namespace readerdesk::workflows {

/// By the site's other events about the same payment.
void findPayers(Context& context, std::span<TracedEvent> events);

/// For the first few, where Stripe is being read anyway. Trouble at Stripe leaves the rest as they are.
void askStripeForPayers(Context& context, std::span<TracedEvent> events);

} // namespace readerdesk::workflows
