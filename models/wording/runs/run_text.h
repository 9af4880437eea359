#pragma once

#include "models/domain/runs/affected.h"
#include "models/domain/runs/repair_status.h"

namespace readerdesk {

/// A few words for a cause's code or a hold's, and for none.
QString findingText(const QString& code);
/// The commonest first: "event never arrived (31), event failed (9)".
QString commonestText(const Tally& tally, qsizetype most = 3);

/// "3 readers have paid and are locked out. 1 has access without paying."
QString affectedText(const QList<AffectedReader>& readers);

QString repairsHeadline(const RepairStatus& status); ///< "Incident: 41 repairs in the last hour"
QString causesText(const RepairStatus& status);      ///< Empty without repairs
QString waitingText(const RepairStatus& status);     ///< Empty if no hold waits
QString lastRunsText(const RepairStatus& status);
/// All of the above.
QString statusSummary(const RepairStatus& status);

QString acknowledgePreviewText();
QString exemptPreviewText(bool ending);

} // namespace readerdesk
