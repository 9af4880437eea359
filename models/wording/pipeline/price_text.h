#pragma once

#include "models/domain/pipeline/health_checks.h"

// Health's findings on prices that no plan has.
namespace readerdesk {

QString paidPricesCheckText(const PriceSurvey& survey, CheckResult result);
QString unsoldPricesCheckText(const PriceSurvey& survey, CheckResult result);
QString priceIdsText(const QList<UnplannedPrice>& prices);

} // namespace readerdesk
