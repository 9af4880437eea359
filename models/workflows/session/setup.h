#pragma once

#include "models/store/ledger/schema.h"
#include "models/store/source/lookup_indexes.h"
#include "models/workflows/session/context.h"

namespace readerdesk::workflows {

struct SetupOptions {
    bool indexes = false;
    bool replaceSettings = false; ///< Store the endpoint and the parts of the access rule that the file names
};

struct SetupPlan {
    int installedVersion = 0;
    store::SourceProfile profile; ///< The one that the file names, or else the one that is stored
    store::PinnedSettings settings;
    QMap<QString, Role> logins; ///< Those that hold a role here now, and will afterwards
    QString schemaSql;
    QList<store::IndexStep> indexSteps;
    QStringList warnings;

    /// All of it, for a person to read or for psql.
    QString script() const;
};

SetupPlan previewSetup(Context& context, const SetupOptions& options);

/// The schema is one transaction. The indexes follow, one by one, and can be cancelled. Gives a sentence for each
/// statement that failed its trial.
QStringList applySetup(Context& context, const SetupPlan& plan, bool liveConfirmed);

} // namespace readerdesk::workflows
