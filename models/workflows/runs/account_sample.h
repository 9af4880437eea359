#pragma once

#include "models/workflows/session/context.h"

namespace readerdesk::workflows {

/// Whether Stripe knows neither a sample of the site's subscriptions nor their customers. It has already denied the
/// `vanished` ones, and has not been asked about the `untried`.
bool seemsAnotherAccount(Context& context, const QStringList& vanished, const QStringList& untried);

Failure anotherAccount();

} // namespace readerdesk::workflows
