#pragma once

#include "models/domain/pipeline/unplanned_prices.h"
#include "models/workflows/session/context.h"

namespace readerdesk::workflows {

/// The prices with no plan, and who pays them, in at most 30 requests. What Stripe does not give is marked unseen.
PriceSurvey surveyPrices(Context& context);

/// What the database alone knows, for when Stripe cannot be asked.
PriceSurvey surveyPricesWithoutStripe(Context& context, const QString& why);

} // namespace readerdesk::workflows
