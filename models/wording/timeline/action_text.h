#pragma once

#include "models/domain/repair/ledger.h"

namespace readerdesk {

QString actionText(const Action& action);               ///< "Asked Stripe to resend evt_…"
QString resultText(const Stored<ActionResult>& result); ///< "not arrived"

/// "Access extended"
QString ledgerChangeText(const LedgerChange& change);

} // namespace readerdesk
