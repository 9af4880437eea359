#pragma once

#include "models/domain/source/rows.h"
#include "models/domain/source/vocabulary.h"

namespace readerdesk {

/// What happened, with money and plan names: "Renewed Digital until 23 Jan 2027 ($9.00)".
QString eventText(const StripeEvent& event, const Catalogue& catalogue, Zone zone);

/// What the site did with a row, as a sentence or two.
QString outcomeText(const WebhookRow& row, bool hasOutboxRow, const Vocabulary& vocabulary);

} // namespace readerdesk
