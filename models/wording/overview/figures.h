#pragma once

#include "models/domain/pipeline/health.h"
#include "models/domain/pipeline/parked.h"
#include "models/domain/runs/affected.h"
#include "models/domain/runs/repair_status.h"
#include "models/wording/overview/figure.h"

namespace readerdesk {

Figure unseenFigure(FigureKind kind, const QString& why);
/// Its read failed, which needs attention in itself.
Figure unreadFigure(FigureKind kind, const QString& why);

Figure deliveryFigure(const Health& health);
Figure parkedFigure(const ParkedQueue& queue, Instant now);
/// Those whom the database alone shows to be locked out.
Figure lockedOutFigure(qint64 known, Instant now);
/// By a run's comparison with Stripe.
Figure lockedOutFigure(const QList<AffectedReader>& affected, const RunRecord& run);
Figure escalationsFigure(qint64 open, MaybeInstant oldest, Instant now);
Figure holdsFigure(const RepairStatus& status);
Figure lastRunFigure(const std::optional<RunRecord>& run, const RepairStatus& status);

/// From this age on, what a page shows is marked as old.
constexpr auto readingShelfLife = 10min;
/// "As of 14:02", and once it is old "As of 14:02, 25 minutes ago".
QString asOfText(Instant asOf, Instant now, Zone zone);

} // namespace readerdesk
