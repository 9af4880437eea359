#pragma once

#include "models/store/ledger/schema.h"
#include "models/workflows/session/context.h"

namespace readerdesk::workflows {

struct SetupOptions {
    bool indexes = false;
    bool replaceSettings = false; ///< Otherwise a repeat keeps the pinned endpoint and the stored access rule
};

struct SetupPlan {
    int installedVersion = 0;
    store::PinnedSettings settings;
    QString schemaSql;
    QList<store::IndexStep> indexSteps;
    QStringList warnings;

    /// All of it, for a person to read or for psql.
    QString script() const;
};

SetupPlan previewSetup(Context& context, const SetupOptions& options);

/// The schema is one transaction. The indexes follow, one by one, and can be cancelled.
void applySetup(Context& context, const SetupPlan& plan, bool liveConfirmed);

} // namespace readerdesk::workflows
