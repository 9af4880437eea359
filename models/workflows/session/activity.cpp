#include "models/workflows/session/activity.h"

#include "models/domain/reader/query.h"
#include "models/store/source/common_reads.h"
#include "models/store/source/row_mapping.h"
#include "models/wording/reader/parse_query.h"

namespace readerdesk::workflows {
namespace {

void requireReadableActivity(const Installation& installation) {
    if (installation.schemaVersion == 0) {
        throw Failure(FailureCode::NotSetUp,
                      Tr::tr("Readerdesk is not set up in this database, so it only reads, and nobody "
                             "has acted through it. The database's owner can run “readerdesk setup”."));
    }
    if (installation.schema != SchemaState::Current) {
        throw Failure(*whyCannotAct(installation, Role::None));
    }
    if (!installation.ledgerReadable) {
        throw Failure(FailureCode::NeedsSupport, Tr::tr("Reading the record of actions needs the role %1, which "
                                                        "the login %2 does not hold.")
                                                     .arg(installation.roles.support, installation.login));
    }
}

/// A pasted link, or "Ada <ada@example.test>", stands for the id or address in it.
QString activitySearchText(const QString& typed) {
    try {
        const QList<Query> found = parseQueries(typed);
        return found.size() == 1 && !found.first().isGuess() ? found.first().value : typed.trimmed();
    } catch (const Failure& failure) {
        if (failure.code == FailureCode::QueryTooLong) {
            throw;
        }
        return typed.trimmed();
    }
}

} // namespace

ActivityBatch readActivity(Context& context, const ActivityFilter& filter, const std::optional<Action>& after) {
    using store::SqlValue;
    requireReadableActivity(context.installation());
    const store::Store& store = context.store();
    QStringList statements{
        store.statement("activity", {{"actor", SqlValue::nullIfEmpty(filter.actor)},
                                     {"kind", SqlValue::nullIfEmpty(filter.kind)},
                                     {"result", SqlValue::nullIfEmpty(filter.result)},
                                     {"since", filter.within ? context.now() - *filter.within : MaybeInstant()},
                                     {"text", SqlValue::nullIfEmpty(activitySearchText(filter.text))},
                                     {"before_at", after ? after->at : MaybeInstant()},
                                     {"before_id", after ? SqlValue(after->id) : SqlValue()},
                                     {"limit", activityPageSize + 1}})};
    if (!after) {
        statements.append(store.statement("activity_choices"));
    }
    const QList<store::Rows> found = store.readTogether(statements);

    const QList<Action> actions = store::mapRows(found.first().mid(0, activityPageSize), store::toAction);
    ReaderIds readerIds;
    for (const Action& action : actions) {
        readerIds.append(action.readerId);
    }
    readerIds.removeAll(ReaderId());
    const QHash<ReaderId, Reader> readers = store::readReaders(store, readerIds);

    ActivityBatch batch{.hasMore = found.first().size() > activityPageSize};
    for (const Action& action : actions) {
        batch.entries.append({action, readers.value(action.readerId).email});
    }
    if (!after) {
        batch.actors = found.last().first().texts("actors");
        batch.results = found.last().first().texts("results");
    }
    return batch;
}

ActivityBatch readActivityBackTo(Context& context, const ActivityFilter& filter, MaybeInstant oldest) {
    ActivityBatch batch = readActivity(context, filter);
    while (batch.hasMore && oldest && batch.entries.last().action.at >= *oldest) {
        const ActivityBatch older = readActivity(context, filter, batch.entries.last().action);
        batch.entries += older.entries;
        batch.hasMore = older.hasMore;
    }
    return batch;
}

ActionChanges readActionChanges(Context& context, const QString& actionId) {
    constexpr int mostShown = 20;
    const store::Rows rows = context.store().read("activity_changes", {{"action", actionId}, {"limit", mostShown}});
    if (rows.isEmpty()) {
        return {};
    }
    return {store::mapRows(rows, store::toLedgerChange), rows.first().integer("total"),
            store::readCatalogue(context.store())};
}

} // namespace readerdesk::workflows
