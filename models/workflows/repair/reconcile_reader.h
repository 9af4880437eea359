#pragma once

#include "models/domain/repair/caution.h"
#include "models/domain/repair/fallback.h"
#include "models/workflows/session/guards.h"

namespace readerdesk::workflows {

/// One reader's reconciliation, previewed or done.
struct Reconciliation {
    Reader reader;
    Catalogue catalogue;
    Comparison comparison; ///< After applying, `changes` is what was written
    bool accessBefore = false;
    bool accessAfter = false;
    QList<Caution> cautions;
    bool alone = true;              ///< False for one of many, whom nobody looks at singly
    std::optional<Failure> blocked; ///< Why this login could not apply it
    bool applied = false;
    Fallback fallback; ///< For whatever is not written

    bool needsFallback() const { return blocked || comparison.holds(Obstacle::NoStatement); }
};

/// Needs no setup. It holds what this login may not do.
Reconciliation previewReconciliation(Context& context, const QString& query, bool alone = true);

/// Reads both sides again and writes exactly what was previewed. If either has moved, it holds all of it.
Reconciliation applyReconciliation(Context& context, const Reconciliation& previewed, const Approval& approval);

/// Previews and applies in one go, for a command that has already been told yes.
Reconciliation reconcileReader(Context& context, const QString& query, const Approval& approval);

} // namespace readerdesk::workflows
