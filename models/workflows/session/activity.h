#pragma once

#include "models/domain/repair/ledger.h"
#include "models/workflows/session/context.h"

namespace readerdesk::workflows {

constexpr int activityPageSize = 200;

/// What is empty lets everything through.
struct ActivityFilter {
    QString actor;
    QString kind;
    QString result;
    std::optional<Duration> within;
    QString text; ///< In the reason, the result, an id or the reader's address

    bool operator==(const ActivityFilter&) const = default;
};

struct ActivityEntry {
    Action action;
    QString email; ///< Empty if it concerned no one reader, or the site no longer has them
};

struct ActivityBatch {
    QList<ActivityEntry> entries; ///< Newest first
    bool hasMore = false;
    /// All that occur, whatever the filter. Only the first batch has them.
    QStringList actors;
    QStringList results;
};

/// The newest entries, or those that follow `after`. Throws the refusals `not_set_up` and `needs_support`.
ActivityBatch readActivity(Context& context, const ActivityFilter& filter, const std::optional<Action>& after = {});

/// The newest entries, and as many batches more as it takes to reach all those of the moment `oldest`.
ActivityBatch readActivityBackTo(Context& context, const ActivityFilter& filter, MaybeInstant oldest);

struct ActionChanges {
    QList<LedgerChange> first; ///< At most 20
    qint64 total = 0;
    Catalogue catalogue;
};

/// What an action wrote to the site's rows.
ActionChanges readActionChanges(Context& context, const QString& actionId);

} // namespace readerdesk::workflows
