#pragma once

#include "models/wording/overview/figure.h"
#include "models/workflows/session/context.h"

// The overview, in three reads of different cost. What fails becomes figures that say why; only a cancellation throws.
namespace readerdesk::workflows {

/// Holds, escalations and the last run. It reads our own tables, and the site's readers by id, so it may be polled.
QList<Figure> readLedgerFigures(Context& context);

/// Parked rows, and who is known to be locked out. It may scan the site's event log, and never asks Stripe.
QList<Figure> readSiteFigures(Context& context);

/// Asks Stripe about the endpoint and the last hour.
QList<Figure> readStripeFigures(Context& context);

} // namespace readerdesk::workflows
