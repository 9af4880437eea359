#include "models/store/source/audit_reads.h"

#include "models/domain/reader/event_search.h"
#include "models/store/source/common_reads.h"
#include "models/store/source/row_mapping.h"

namespace readerdesk::store {
namespace {

QString toAuditedEventId(const Row& row) {
    return row.text("event_id");
}

} // namespace

QHash<ReaderId, StoredFacts> readRowHistories(const Store& store, const Installation& installation,
                                              const ReaderIds& readerIds) {
    QHash<ReaderId, StoredFacts> histories;
    QHash<QString, ReaderId> readerOfRow;
    for (const QList<SubscriptionRow>& rows : readSubscriptions(store, readerIds)) {
        for (const SubscriptionRow& row : rows) {
            histories[row.readerId].rows.append(row);
            readerOfRow.insert(row.id, row.readerId);
        }
    }
    QStringList statements = {store.statement("audit/outbox_of_rows", {{"row_ids", readerOfRow.keys()}})};
    if (installation.ledgerReadable) {
        statements.append(store.statement("audit/changes_of_readers", {{"reader_ids", readerIds}}));
    }
    const QList<Rows> results = store.readTogether(statements);
    for (const OutboxRow& outbox : mapRows(results[0], toOutbox)) {
        histories[readerOfRow.value(outbox.subject)].outbox.append(outbox);
    }
    for (const LedgerChange& change : mapRows(results.value(1), toLedgerChange)) {
        histories[change.readerId].changes.append(change);
    }
    return histories;
}

QMultiHash<QString, QString> readCreationIds(const Store& store, const ReaderIds& readerIds) {
    QMultiHash<QString, QString> ids;
    for (const Row& row : store.read("audit/creations", {{"reader_ids", store.profile().possibleIds(readerIds)}})) {
        ids.insert(row.text("subscription_id"), toAuditedEventId(row));
    }
    return ids;
}

MaybeInstant readLastRepair(const Store& store) {
    return store.read("audit/last_repair").first().instant("at");
}

QStringList readSilentRowsOfRepaired(const Store& store) {
    return mapRows(store.read("audit/silent_rows_of_repaired", {{"types", subscriptionEventTypes()}}),
                   toAuditedEventId);
}

} // namespace readerdesk::store
