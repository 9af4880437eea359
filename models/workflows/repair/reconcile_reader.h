#pragma once

#include "models/workflows/session/guards.h"

namespace readerdesk::workflows {

/// One reader's reconciliation, previewed or done.
struct Reconciliation {
    Reader reader;
    Catalogue catalogue;
    Comparison comparison; ///< After applying, `changes` is what was written
    bool accessBefore = false;
    bool accessAfter = false;
    QStringList warnings;
    std::optional<Failure> blocked; ///< Why this login could not apply it
    bool applied = false;
};

/// Needs no setup. For a support login, revocations are held.
Reconciliation previewReconciliation(Context& context, const QString& query);

/// Reads both sides again and writes exactly what was previewed. If either has moved, it holds all of it.
Reconciliation applyReconciliation(Context& context, const Reconciliation& previewed, const Approval& approval);

/// Previews and applies in one go, for a command that has already been told yes.
Reconciliation reconcileReader(Context& context, const QString& query, const Approval& approval);

} // namespace readerdesk::workflows
